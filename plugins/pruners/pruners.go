// Package pruners holds the ways of picking a few members from a large ensemble.
package pruners

import (
	"slices"

	"github.com/flexgo/flexgo/framework/ensemble"
)

// All lists the pruners.
var All = []ensemble.Pruner{Balanced, MaxIMV, KMedoids, Affinity, Random}

func everyone(c ensemble.Choice) []int {
	all := make([]int, len(c.CrossEntropy))
	for i := range all {
		all[i] = i
	}
	return all
}

func square(n int) [][]float64 { return slices.Collect(slices.Chunk(make([]float64, n*n), n)) }

func distancesAmong(c ensemble.Choice, members []int) [][]float64 {
	distances := square(len(members))
	for i, a := range members {
		for j, b := range members {
			distances[i][j] = c.CrossEntropy.Distance(a, b)
		}
	}
	return distances
}
