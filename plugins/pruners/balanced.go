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
// spread of those. Variety alone favours the members that are most wrong. But
// the majority may be wrong too, so a quarter of the places go to groups it would leave out.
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

	// A member that predicts the others badly may be right where they are wrong, unless it knows next to nothing.
	sound, implausible, poor, narrow := len(h), fence(plausibility), fence(c.Quality), metric.Quantile(breadth, 0.5)/2
	for i := range merit {
		if plausibility[i] < implausible || c.Quality[i] < poor && (c.HeldOut || breadth[i] < narrow) {
			merit[i], sound = plausibility[i]-1, sound-1 // below every rank
		}
	}
	order := everyone(c)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(merit[b], merit[a]) })
	order = order[:max(sound, c.Keep)]

	best := c
	best.Keep -= c.Keep / 4
	kept, err := medoids(ctx, best, order[:min(int(c.Params.Float("shortlist")*float64(best.Keep)), len(order))], defaultRestarts)
	for err == nil && len(kept) < c.Keep {
		kept, err = append(kept, spokesman(h, order, kept)), ctx.Err()
	}
	return kept, err
}

// spokesman returns the member that, if kept too, would bring the others nearest to one that is kept.
func spokesman(h ensemble.CrossEntropy, members, kept []int) (best int) {
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(h))
	for _, b := range members {
		for _, a := range kept {
			nearest[b] = min(nearest[b], h.Distance(a, b))
		}
	}
	most := -1.0
	for _, a := range members {
		gain := 0.0
		for _, b := range members {
			gain += max(nearest[b]-h.Distance(a, b), 0)
		}
		if gain > most && !slices.Contains(kept, a) {
			best, most = a, gain
		}
	}
	return best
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
