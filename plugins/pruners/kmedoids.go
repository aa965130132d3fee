package pruners

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/task"
)

// KMedoids clusters by the swaps of FasterPAM (Schubert and Rousseeuw, 2021).
var KMedoids = ensemble.Pruner{
	Name:   "k-medoids",
	Help:   "cluster the members by distance, and keep the centre of each cluster",
	Params: param.Specs{param.Int("restarts", defaultRestarts, "random starts, of which the best is kept").Between(1, 100_000)},
	Pick: func(ctx context.Context, c ensemble.Choice) ([]int, error) {
		return medoids(ctx, c, everyone(c), c.Params.Int("restarts"))
	},
}

const defaultRestarts = 20

// medoids returns the c.Keep of the members that lie nearest to all of them.
func medoids(ctx context.Context, c ensemble.Choice, members []int, restarts int) ([]int, error) {
	distances := distancesAmong(c, members)
	attempts, err := task.Map(ctx, restarts, func(ctx context.Context, i int) (*clustering, error) {
		k := &clustering{distances: distances, medoids: seed.Rand(seed.Derive(c.Seed, i)).Perm(len(distances))[:c.Keep]}
		return k, k.improve(ctx)
	})
	if err != nil {
		return nil, err
	}
	best := slices.MinFunc(attempts, func(a, b *clustering) int { return cmp.Compare(a.cost, b.cost) }).medoids
	for i, medoid := range best {
		best[i] = members[medoid]
	}
	return best, nil
}

type clustering struct {
	distances [][]float64
	medoids   []int
	ties      []tie // by point
	cost      float64
}

// A tie binds a point to its nearest medoid.
type tie struct {
	slot          int // in medoids
	first, second float64
}

func (k *clustering) assign() {
	k.ties, k.cost = k.ties[:0], 0
	for _, row := range k.distances {
		t := tie{first: math.Inf(1), second: math.Inf(1)}
		for slot, medoid := range k.medoids {
			if d := row[medoid]; d < t.first {
				t = tie{slot, d, t.first}
			} else {
				t.second = min(t.second, d)
			}
		}
		k.ties, k.cost = append(k.ties, t), k.cost+t.first
	}
}

// improve swaps medoids for other points until no swap lowers the cost.
func (k *clustering) improve(ctx context.Context) error {
	k.assign()
	n := len(k.distances)
	changes := make([]float64, len(k.medoids))
	for candidate, tried := 0, 0; tried < n && ctx.Err() == nil; candidate, tried = (candidate+1)%n, tried+1 {
		if slices.Contains(k.medoids, candidate) {
			continue
		}
		// One pass prices the swap with every medoid at once.
		clear(changes)
		gain := 0.0
		for point, t := range k.ties {
			if d := k.distances[candidate][point]; d < t.first {
				gain += t.first - d
			} else {
				changes[t.slot] += min(d, t.second) - t.first
			}
		}
		if slot := floats.MinIdx(changes); gain-changes[slot] > 1e-12*k.cost {
			k.medoids[slot], tried = candidate, 0
			k.assign()
		}
	}
	return ctx.Err()
}
