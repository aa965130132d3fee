package pta_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
)

func TestTheTreeCountsEveryPrefix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := check.Samples(200).Draw(t, "words")
		want := map[string]int{}
		for _, w := range words {
			for i := range len(w) + 1 {
				want[(w + "$")[:i+1]]++
			}
		}
		tree := check.Must(pta.Build(context.Background(), check.Traces(words...)))
		got := map[string]int{}
		pta.Walk(tree, "", func(prefix string, n pta.Node) string {
			if n.Symbol == pta.End {
				prefix += "$"
			} else {
				prefix += tree.Alphabet.Name(n.Symbol)
			}
			got[prefix] += int(n.Count)
			return prefix
		})
		check.Equal(t, got, want)
		check.Equal(t, len(tree.Nodes), len(want)+1)
		check.Equal(t, slices.Sorted(slices.Values(check.Words(tree.Set()))), slices.Sorted(slices.Values(words)))
	})
}

func TestRejectedTracesEndApart(t *testing.T) {
	set := check.Traces("a", "", "a")
	set.Labels = []string{"1", "0", "1"}
	check.Equal(t, check.Must(pta.Build(t.Context(), set)).Nodes, []pta.Node{
		{Symbol: 0, Count: 3, Next: 4}, {Symbol: pta.Rejected, Count: 1, Next: 2},
		{Symbol: 0, Count: 2, Next: 4}, {Symbol: pta.End, Count: 2, Next: 4},
	})
}

func TestMalformedNodesAreRefused(t *testing.T) {
	for _, pairs := range [][]int32{
		{}, {0, 1}, {0, 2, -1, 1}, {0, 1, -1, 2}, {0, 1, -1, 1, -1, 1}, {0, 2, -1, 1, -1, 1}, {0, 1, 5, 1, -1, 1}, {0, 0, -1, 0}, {0, 1, -3, 1},
	} {
		var nodes []pta.Node
		for pair := range slices.Chunk(pairs, 2) {
			nodes = append(nodes, pta.Node{Symbol: pair[0], Count: uint32(pair[1])})
		}
		_, err := pta.FromNodes(trace.NewAlphabet("a"), nodes)
		check.Equal(t, err, pta.ErrMalformed)
	}
}
