package pruners

import (
	"context"

	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/seed"
)

// Random is the baseline that any other pruner should beat.
var Random = ensemble.Pruner{
	Name: "random",
	Help: "keep members at random",
	Pick: func(_ context.Context, c ensemble.Choice) ([]int, error) {
		return seed.Rand(c.Seed).Perm(len(c.Quality))[:c.Keep], nil
	},
}
