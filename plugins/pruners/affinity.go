package pruners

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/metric"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/seed"
)

// Affinity is affinity propagation (Frey and Dueck, 2007). It finds its own
// number of clusters, so as in the thesis IMV trims or fills up their exemplars.
var Affinity = ensemble.Pruner{
	Name: "affinity",
	Help: "keep the exemplars that affinity propagation finds, trimmed or filled up by variety",
	Params: param.Specs{
		param.Float("damping", 0.8, "the share of each message that carries over to the next round; it rises if they oscillate").Between(0.5, 0.99),
		param.Int("iterations", 2000, "the most rounds").AtLeast(1),
	},
	Pick: func(ctx context.Context, c ensemble.Choice) ([]int, error) {
		found, err := exemplars(ctx, c)
		if err != nil {
			return nil, err
		}
		return trim(c.CrossEntropy, fill(c.CrossEntropy, found, c.Keep), c.Keep), nil
	},
}

// distinct leaves out the members that repeat an earlier one, between which messages would swing for ever.
func distinct(c ensemble.Choice) (members []int) {
	for a := range c.CrossEntropy {
		if !slices.ContainsFunc(members, func(b int) bool { return c.CrossEntropy.Distance(a, b) < 1e-9 }) {
			members = append(members, a)
		}
	}
	return members
}

// similarities gives every member the median as its preference to be an exemplar.
func similarities(c ensemble.Choice, members []int) [][]float64 {
	s := distancesAmong(c, members)
	var all []float64
	for i, row := range s {
		floats.Scale(-1, row)
		all = append(all, row[:i]...)
	}
	preference, rng := metric.Quantile(all, 0.5), seed.Rand(c.Seed)
	for i, row := range s {
		row[i] = preference * (1 + 1e-3*rng.Float64()) // so that no two are tied
	}
	return s
}

func exemplars(ctx context.Context, c ensemble.Choice) ([]int, error) {
	members := distinct(c)
	if len(members) <= 2 {
		return members, nil
	}
	const settled = 50 // rounds without a change
	s, damping := similarities(c, members), c.Params.Float("damping")
	responsibility, availability := square(len(s)), square(len(s))
	offers, support := make([]float64, len(s)), make([]float64, len(s))
	var found []int
	for round, steady := 0, 0; round < c.Params.Int("iterations") && ctx.Err() == nil; round++ {
		if round%300 == 299 {
			damping = min((1+damping)/2, 0.99) // the messages are oscillating
		}
		clear(support)
		for i, r := range responsibility {
			best := floats.MaxIdx(floats.AddTo(offers, availability[i], s[i]))
			first := offers[best]
			offers[best] = math.Inf(-1)
			for k := range r {
				rival := first
				if k == best {
					rival = floats.Max(offers)
				}
				if r[k] = damping*r[k] + (1-damping)*(s[i][k]-rival); k == i || r[k] > 0 {
					support[k] += r[k]
				}
			}
		}
		var now []int
		for i, a := range availability {
			for k, r := range responsibility[i] {
				message := min(support[k]-max(r, 0), 0)
				if k == i {
					message = support[k] - r
				}
				a[k] = damping*a[k] + (1-damping)*message
			}
			if a[i]+responsibility[i][i] > 0 {
				now = append(now, members[i])
			}
		}
		if steady++; len(now) == 0 || !slices.Equal(now, found) {
			found, steady = now, 0
		} else if steady == settled {
			return found, nil
		}
	}
	return nil, cmp.Or(ctx.Err(), fmt.Errorf("the clustering did not converge in %d rounds; raise damping or iterations, or use k-medoids", c.Params.Int("iterations")))
}
