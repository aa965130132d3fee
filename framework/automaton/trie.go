package active

import (
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// unknown is the output of a word that has not been asked.
const unknown = -1

// A tree holds all that the target has said. Node 0 is the empty word, and each
// node comes after its parent.
type tree struct {
	automaton.Paths
	width   int
	outputs []int32
	// Most nodes have at most one child, which this names. Otherwise it is ^ the start of a row.
	child []int32
	rows  []int32
}

func newTree(width int) *tree {
	return &tree{Paths: automaton.Paths{Parent: []int32{0}, Input: Word{0}}, width: width, outputs: []int32{unknown}, child: []int32{0}}
}

// find returns a node's child, or 0.
func (t *tree) find(node int32, input trace.Symbol) int32 {
	switch c := t.child[node]; {
	case c < 0:
		return t.rows[int(^c)+int(input)]
	case t.Input[c] == input:
		return c
	}
	return 0
}

// grow returns a node's child, and adds it if need be.
func (t *tree) grow(node int32, input trace.Symbol) int32 {
	if found := t.find(node, input); found != 0 {
		return found
	}
	added := int32(len(t.child))
	t.Parent, t.Input, t.outputs, t.child = append(t.Parent, node), append(t.Input, input), append(t.outputs, unknown), append(t.child, 0)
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

// size returns the memory in use, in 32-bit words.
func (t *tree) size() int { return 4*len(t.child) + len(t.rows) }

// contradiction returns a shortest known word that a hypothesis gets wrong.
func (t *tree) contradiction(h *automaton.Table) (Word, bool) {
	states, depths := make([]int32, len(t.child)), make([]int32, len(t.child))
	if _, seen := h.Run(0, nil); !h.IsMealy() && t.outputs[0] != unknown && t.outputs[0] != seen {
		return Word{}, true
	}
	best := 0
	for node, parent := range t.Parent {
		if node == 0 {
			continue
		}
		var seen int32
		states[node], seen = h.Step(states[parent], t.Input[node])
		depths[node] = depths[parent] + 1
		if t.outputs[node] != unknown && t.outputs[node] != seen && (best == 0 || depths[node] < depths[best]) {
			best = node
		}
	}
	return t.To(int32(best)), best != 0
}
