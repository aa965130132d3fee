// Package ngram holds the n-gram learner, the baseline that a merged model should beat.
package ngram

import (
	"context"
	"errors"
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/param"
)

// Learner makes one state for each context.
var Learner = learn.Learner{
	Name:   "ngram",
	Help:   "a Markov chain whose state is the last few symbols",
	Params: param.Specs{param.Int("order", 3, "the symbol predicted and those before it").Between(1, 10)},
	Learn: func(_ context.Context, job learn.Job) (learn.Result, error) {
		order := job.Params.Int("order")
		if job.SameSymbol && order == 1 {
			return learn.Result{}, errors.New("same_symbol needs an order of 2 or more")
		}
		model := automaton.NGram(job.Tree, order).Smoothed(automaton.Smoothing{})
		return learn.Result{Members: slices.Repeat([]automaton.Machine{model}, len(job.Seeds))}, nil
	},
}
