package ensemble

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/metric"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/trace"
)

// A Disagreement is a trace to which two distributions give different probabilities.
type Disagreement struct {
	Trace    []string
	LogProbs [2]float64
}

func (d Disagreement) gap() float64 {
	return math.Abs(math.Exp(d.LogProbs[0]) - math.Exp(d.LogProbs[1]))
}

// Contrast draws distinct traces from two distributions. It returns their
// [CrossEntropy.Distance], and the traces on which they disagree, widest gap first.
func Contrast(ctx context.Context, models [2]automaton.Distribution, samples int, streamSeed uint64) (distance float64, _ []Disagreement, err error) {
	h := CrossEntropy{make([]float64, 2), make([]float64, 2)}
	var drawn [2]*trace.Set
	for i, m := range models {
		if drawn[i], err = m.Mixture().Sample(ctx, sampling(samples), seed.Rand(streamSeed)); err != nil {
			return 0, nil, err
		}
	}
	pool, indices := trace.Concat(drawn[:]...).Distinct()
	var logProbs [2][]float64
	for i, m := range models {
		if logProbs[i], err = m.LogProbs(ctx, pool); err != nil {
			return 0, nil, err
		}
	}
	for b, own := range [][]int{indices[:drawn[0].Len()], indices[drawn[0].Len():]} {
		var predicted [2][]float64
		for _, i := range own {
			for a := range models {
				// A trace that one model rules out counts as very unlikely, to keep the distance finite.
				const ruledOut = 20
				predicted[a] = append(predicted[a], max(logProbs[a][i], logProbs[b][i]-ruledOut))
			}
		}
		for a := range models {
			h[a][b] = metric.CrossEntropy(metric.Normalize(predicted[b]), predicted[a])
		}
	}
	var found []Disagreement
	for i, t := range pool.All() {
		if a, b := logProbs[0][i], logProbs[1][i]; math.Abs(a-b) > 1e-9*float64(1+len(t)) {
			found = append(found, Disagreement{pool.Alphabet.Spell(t), [2]float64{a, b}})
		}
	}
	slices.SortStableFunc(found, func(a, b Disagreement) int { return cmp.Compare(b.gap(), a.gap()) })
	return h.Distance(0, 1), found, nil
}
