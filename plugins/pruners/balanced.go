package pruners

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/metric"
	"github.com/flexgo/flexgo/framework/param"
)

// Balanced sets outliers aside, shortlists the best of the rest, and keeps a
// spread of those. Variety alone favours the members that are most wrong.
var Balanced = ensemble.Pruner{
	Name:   "balanced",
	Help:   "keep a diverse choice of the best members, and no outliers",
	Params: param.Specs{param.Float("shortlist", 1.5, "members shortlisted by merit for each one kept; more favours diversity").Between(1, 1e6)},
	Pick:   balanced,
}

func balanced(ctx context.Context, c ensemble.Choice) ([]int, error) {
	// A member that merged too much invents traces that the others find
	// implausible. One that learned too little spends its probability on few traces.
	h := c.CrossEntropy
	plausibility, breadth := make([]float64, len(h)), make([]float64, len(h))
	for b := range h {
		breadth[b] = h[b][b]
		for a := range h {
			plausibility[b] -= h.Divergence(a, b)
		}
	}
	merit := ranks(plausibility)
	floats.Add(merit, ranks(breadth))
	if c.HeldOut {
		floats.AddScaled(merit, 4, ranks(c.Quality))
	}

	sound, lowestPlausibility, lowestQuality := len(h), fence(plausibility), fence(c.Quality)
	for i := range merit {
		if plausibility[i] < lowestPlausibility || c.Quality[i] < lowestQuality {
			merit[i], sound = plausibility[i]-1, sound-1 // below every rank
		}
	}
	order := everyone(c)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merit[b], merit[a]) })
	size := max(min(int(c.Params.Float("shortlist")*float64(c.Keep)), sound), c.Keep)
	return medoids(ctx, c, order[:size], defaultRestarts)
}

// ranks returns for each value the number of smaller ones.
func ranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		below, _ := slices.BinarySearch(sorted, v)
		ranks[i] = float64(below)
	}
	return ranks
}

// fence returns the value below which one is an outlier: five median absolute
// deviations under the median. Up to half of the values may be outliers.
func fence(values []float64) float64 {
	median := metric.Quantile(values, 0.5)
	deviations := make([]float64, len(values))
	for i, v := range values {
		deviations[i] = math.Abs(v - median)
	}
	return median - 5*metric.Quantile(deviations, 0.5)
}
