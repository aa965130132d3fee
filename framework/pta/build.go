package pta

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// Build returns the prefix tree of a set. If the set has several labels, the
// traces labelled as rejected end in [Rejected].
func Build(ctx context.Context, set *trace.Set) (*Tree, error) {
	if set.Len() == 0 {
		return nil, errors.New("there are no traces to learn from")
	}
	size := 1 + set.Symbols() + set.Len()
	if size > trace.MaxSymbols {
		return nil, fmt.Errorf("the traces exceed the limit of %d symbols", trace.MaxSymbols)
	}
	classes := set.Classes()
	b := builder{set: set, labelled: len(classes) > 1, scratch: make([]cursor, set.Len())}
	all := make([]cursor, set.Len())
	for i := range all {
		all[i] = cursor(i)
	}

	// A radix sort of the traces meets their prefixes in depth-first order.
	nodes := make([]Node, 0, size)
	stack := []group{{cursors: all}}
	for len(stack) > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		nodes = append(nodes, Node{Symbol: g.symbol, Count: uint32(len(g.cursors))})
		switch {
		case g.symbol < 0:
		case len(g.cursors) == 1:
			only := g.cursors[0].trace()
			for _, symbol := range set.At(only)[g.depth:] {
				nodes = append(nodes, Node{Symbol: symbol, Count: 1})
			}
			nodes = append(nodes, Node{Symbol: b.ending(only), Count: 1})
		default:
			stack = b.appendChildren(stack, g)
		}
	}
	if len(nodes) < size/4 {
		nodes = slices.Clone(nodes)
	}
	tree, err := FromNodes(set.Alphabet, nodes)
	if err != nil {
		return nil, err
	}
	tree.Classes, tree.Reading = classes, set.Reading
	return tree, nil
}

// A cursor packs a trace's index below its next symbol, so that it sorts by symbol.
type cursor uint64

func (c cursor) trace() int { return int(uint32(c)) }
func (c cursor) rank() int  { return int(c >> 32) }

// A group is the traces that share a prefix.
type group struct {
	cursors []cursor
	depth   int
	symbol  trace.Symbol
}

type builder struct {
	set      *trace.Set
	labelled bool
	scratch  []cursor
	starts   []int
}

func (b *builder) ending(index int) trace.Symbol {
	if b.labelled {
		if accepted, known := trace.Verdict(b.set.Labels[index]); known && !accepted {
			return Rejected
		}
	}
	return End
}

// appendChildren splits g by next symbol, and stacks the parts so that the lowest is on top.
func (b *builder) appendChildren(stack []group, g group) []group {
	for i, c := range g.cursors {
		var next trace.Symbol
		if t := b.set.At(c.trace()); g.depth < len(t) {
			next = t[g.depth]
		} else {
			next = b.ending(c.trace())
		}
		g.cursors[i] = cursor(next-Rejected)<<32 | cursor(c.trace())
	}
	b.sort(g.cursors)
	for rest := g.cursors; len(rest) > 0; {
		start := len(rest) - 1
		rank := rest[start].rank()
		for start > 0 && rest[start-1].rank() == rank {
			start--
		}
		stack = append(stack, group{rest[start:], g.depth + 1, trace.Symbol(rank) + Rejected})
		rest = rest[:start]
	}
	return stack
}

func (b *builder) sort(cursors []cursor) {
	ranks := b.set.Alphabet.Len() - int(Rejected)
	if len(cursors) < max(ranks/2, 8) {
		slices.Sort(cursors)
		return
	}
	b.starts = append(b.starts[:0], make([]int, ranks+1)...)
	for _, c := range cursors {
		b.starts[c.rank()+1]++
	}
	for rank := range ranks {
		b.starts[rank+1] += b.starts[rank]
	}
	for _, c := range cursors {
		b.scratch[b.starts[c.rank()]] = c
		b.starts[c.rank()]++
	}
	copy(cursors, b.scratch)
}
