package pruners

import (
	"context"
	"slices"

	"github.com/flexgo/flexgo/framework/ensemble"
)

// MaxIMV is Algorithm 1 of Łytkowski (2025).
var MaxIMV = ensemble.Pruner{
	Name: "max-imv",
	Help: "drop, one by one, the member that adds least to the inter-model variety",
	Pick: maxIMV,
}

func maxIMV(_ context.Context, c ensemble.Choice) ([]int, error) {
	h := c.CrossEntropy
	mutual := func(a, b int) float64 { return h.Divergence(a, b) + h.Divergence(b, a) }
	kept, variety := make([]int, len(h)), make([]float64, len(h))
	for a := range h {
		kept[a] = a
		for b := range h {
			variety[a] += mutual(a, b)
		}
	}
	for len(kept) > c.Keep {
		least := 0
		for i, a := range kept {
			if variety[a] < variety[kept[least]] {
				least = i
			}
		}
		dropped := kept[least]
		kept = slices.Delete(kept, least, least+1)
		for _, a := range kept {
			variety[a] -= mutual(a, dropped)
		}
	}
	return kept, nil
}
