package pta

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// minCountingSort is the fewest keys for which a counting sort beats a comparison sort.
const minCountingSort = 8

// Build returns the prefix tree of a set. If the set has several labels, the
// traces labelled as rejected end in [Rejected]. Sliding windows are thinned: see [trace.Set.Thinned].
func Build(ctx context.Context, set *trace.Set) (*Tree, error) {
	set, err := set.Repeated()
	if err != nil {
		return nil, err
	}
	set = set.Thinned()
	if set.Len() == 0 {
		return nil, errors.New("there are no traces to learn from")
	}
	// If no prefix is shared, there is a node for the root, for each symbol and for each trace's end.
	maxNodes := 1 + set.Symbols() + set.Len()
	if maxNodes > trace.MaxSymbols {
		return nil, fmt.Errorf("the traces exceed the limit of %d symbols", trace.MaxSymbols)
	}
	classes := set.Classes()
	b := builder{set: set, kind: trace.KindOf(classes), sorted: make([]sortKey, set.Len())}
	nodes, err := b.appendNodes(ctx, make([]Node, 0, maxNodes))
	if err != nil {
		return nil, err
	}
	// A copy frees the spare room, if that is most of the array.
	if len(nodes) < maxNodes/4 {
		nodes = slices.Clone(nodes)
	}
	tree, err := FromNodes(set.PublicAlphabet(), nodes)
	if err != nil {
		return nil, err
	}
	tree.Classes = classes
	tree.Reading = set.Reading
	return tree, nil
}

// A sortKey holds the rank of a trace's next symbol in its upper half, and the trace's index in its lower
// half, so that keys sort by symbol. Ranks count from [Rejected], the lowest symbol.
type sortKey uint64

func newSortKey(next trace.Symbol, index int) sortKey {
	return sortKey(next-Rejected)<<32 | sortKey(index)
}

func (k sortKey) index() int { return int(uint32(k)) }
func (k sortKey) rank() int  { return int(k >> 32) }

// A group is the traces that share a prefix. It becomes one node.
type group struct {
	keys   []sortKey
	depth  int          // the length of the prefix
	symbol trace.Symbol // the node's symbol
}

// A builder sorts traces by a radix sort from the first symbol, which meets their prefixes in depth-first order.
type builder struct {
	set  *trace.Set
	kind trace.Kind

	// The counting sort reuses these buffers.
	sorted []sortKey
	starts []int // where the keys of each rank go
}

// appendNodes appends all of the tree's nodes, with only their symbols and counts set.
func (b *builder) appendNodes(ctx context.Context, nodes []Node) ([]Node, error) {
	keys := make([]sortKey, b.set.Len())
	for i := range keys {
		keys[i] = sortKey(i)
	}
	stack := []group{{keys: keys}}
	for len(stack) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node := Node{Symbol: top.symbol, Count: uint32(len(top.keys))}
		nodes = append(nodes, node)
		if node.isLeaf() {
			continue
		}
		if len(top.keys) > 1 {
			stack = b.pushChildren(stack, top)
			continue
		}
		// The rest of a single trace is a chain, which needs no sorting.
		index := top.keys[0].index()
		for _, symbol := range b.set.At(index)[top.depth:] {
			nodes = append(nodes, Node{Symbol: symbol, Count: 1})
		}
		nodes = append(nodes, Node{Symbol: b.leafSymbol(index), Count: 1})
	}
	return nodes, nil
}

// leafSymbol returns [End] or [Rejected] for the trace at an index.
func (b *builder) leafSymbol(index int) trace.Symbol {
	if b.kind == trace.KindLabelled {
		if accepted, known := trace.Verdict(b.set.Labels[index]); known && !accepted {
			return Rejected
		}
	}
	return End
}

// pushChildren splits a group by next symbol, and pushes the parts so that the lowest symbol is on top.
func (b *builder) pushChildren(stack []group, parent group) []group {
	for i, key := range parent.keys {
		symbols := b.set.At(key.index())
		var next trace.Symbol
		if parent.depth < len(symbols) {
			next = symbols[parent.depth]
		} else {
			next = b.leafSymbol(key.index())
		}
		parent.keys[i] = newSortKey(next, key.index())
	}
	b.sort(parent.keys)
	for rest := parent.keys; len(rest) > 0; {
		start := len(rest) - 1
		rank := rest[start].rank()
		for start > 0 && rest[start-1].rank() == rank {
			start--
		}
		stack = append(stack, group{keys: rest[start:], depth: parent.depth + 1, symbol: trace.Symbol(rank) + Rejected})
		rest = rest[:start]
	}
	return stack
}

// sort orders keys by rank. A counting sort visits every rank, so it is used only if there are many keys.
func (b *builder) sort(keys []sortKey) {
	ranks := b.set.Alphabet.Len() - int(Rejected)
	if len(keys) < max(ranks/2, minCountingSort) {
		slices.Sort(keys)
		return
	}
	b.starts = append(b.starts[:0], make([]int, ranks+1)...)
	for _, key := range keys {
		b.starts[key.rank()+1]++
	}
	for rank := range ranks {
		b.starts[rank+1] += b.starts[rank]
	}
	for _, key := range keys {
		b.sorted[b.starts[key.rank()]] = key
		b.starts[key.rank()]++
	}
	copy(keys, b.sorted)
}
