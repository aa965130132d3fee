package automaton

import "github.com/flexgo/flexgo/framework/trace"

// A Trie is a growing tree of words. Node 0 is the empty word, and each node comes after its parent.
type Trie struct {
	Paths
	width int
	// Most nodes have at most one child, which this names. Otherwise it is ^ the start of a row.
	child []int32
	rows  []int32
}

// NewTrie returns a trie of only the empty word, over the given number of inputs.
func NewTrie(width int) *Trie {
	return &Trie{Paths: Paths{Parent: []int32{0}, Input: Word{0}}, width: width, child: []int32{0}}
}

// Len returns the number of nodes.
func (t *Trie) Len() int { return len(t.child) }

// Size returns the memory in use, in 32-bit words.
func (t *Trie) Size() int { return 3*len(t.child) + len(t.rows) }

// Find returns a node's child, or 0.
func (t *Trie) Find(node int32, input trace.Symbol) int32 {
	switch c := t.child[node]; {
	case c < 0:
		return t.rows[int(^c)+int(input)]
	case t.Input[c] == input:
		return c
	}
	return 0
}

// Children returns a node's children, among zeros that stand for none.
func (t *Trie) Children(node int32) []int32 {
	if c := t.child[node]; c < 0 {
		return t.rows[^c:][:t.width]
	}
	return t.child[node:][:1]
}

// Grow returns a node's child, and adds it if need be.
func (t *Trie) Grow(node int32, input trace.Symbol) int32 {
	if found := t.Find(node, input); found != 0 {
		return found
	}
	added := int32(len(t.child))
	t.Parent, t.Input, t.child = append(t.Parent, node), append(t.Input, input), append(t.child, 0)
	switch only := t.child[node]; {
	case only == 0:
		t.child[node] = added
		return added
	case only > 0:
		t.child[node] = ^int32(len(t.rows))
		t.rows = append(t.rows, make([]int32, t.width)...)
		t.rows[int(^t.child[node])+int(t.Input[only])] = only
	}
	t.rows[int(^t.child[node])+int(input)] = added
	return added
}
