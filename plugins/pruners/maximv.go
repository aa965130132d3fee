package pruners

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/ensemble"
)

// MaxIMV is Algorithm 1 of Łytkowski (2025).
var MaxIMV = ensemble.Pruner{
	Name: "max-imv",
	Help: "drop, one by one, the member that adds least to the inter-model variety",
	Pick: func(_ context.Context, c ensemble.Choice) ([]int, error) {
		return trim(c.CrossEntropy, everyone(c), c.Keep), nil
	},
}

// variety holds what each member adds, or would add, to the IMV of a group.
type variety []float64

func varietyOf(h ensemble.CrossEntropy, group []int) variety {
	v := make(variety, len(h))
	for _, member := range group {
		v.count(h, member, 1)
	}
	return v
}

func (v variety) count(h ensemble.CrossEntropy, member int, sign float64) {
	for other := range v {
		v[other] += sign * (h.Divergence(member, other) + h.Divergence(other, member))
	}
}

// trim drops the members that add least, until keep are left.
func trim(h ensemble.CrossEntropy, group []int, keep int) []int {
	for v := varietyOf(h, group); len(group) > keep; {
		least := slices.MinFunc(group, func(a, b int) int { return cmp.Compare(v[a], v[b]) })
		group = slices.DeleteFunc(group, func(member int) bool { return member == least })
		v.count(h, least, -1)
	}
	return group
}

// fill adds the members that add most, until there are keep.
func fill(h ensemble.CrossEntropy, group []int, keep int) []int {
	for v := varietyOf(h, group); len(group) < keep; {
		for _, member := range group {
			v[member] = math.Inf(-1)
		}
		most := floats.MaxIdx(v)
		group = append(group, most)
		v.count(h, most, 1)
	}
	return group
}
