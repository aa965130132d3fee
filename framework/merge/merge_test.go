package merge_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/internal/check"
)

// The engine's results are compared with a naive merger's beside the heuristics, in plugins/alergia.

type judging func(*merge.Pair) merge.Evidence

func (j judging) Judge(p *merge.Pair) merge.Evidence { return j(p) }

func TestWhatAHeuristicSees(t *testing.T) {
	tree := check.Must(pta.Build(t.Context(), check.Traces("a", "aa", "ab", "ab", "c")))
	var seen [][]int
	check.Must(merge.Run(t.Context(), tree, judging(func(p *merge.Pair) merge.Evidence {
		red, blue := p.Totals()
		row := []int{p.Depth, red, blue, p.Kinds()}
		for red, blue := range p.Outcomes() {
			row = append(row, red, blue)
		}
		seen = append(seen, row)
		return merge.Evidence{}
	}), merge.Options{Depth: merge.Unlimited}))
	// The root against "a", by end, a, b and c; then "a" against "aa".
	check.Equal(t, seen[:2], [][]int{{0, 5, 4, 4, 0, 1, 4, 1, 0, 2, 1, 0}, {1, 4, 1, 3, 1, 1, 1, 0, 2, 0}})
}

func TestFailuresEndTheRun(t *testing.T) {
	tree := check.Must(pta.Build(t.Context(), check.Traces(check.AllWords("ab", 5)...)))
	_, err := merge.Run(t.Context(), tree, judging(func(*merge.Pair) merge.Evidence { return merge.Evidence{Score: math.NaN()} }), merge.Options{})
	check.Equal(t, err, merge.ErrNaN)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = merge.Run(ctx, tree, judging(func(*merge.Pair) merge.Evidence { cancel(); return merge.Veto() }), merge.Options{})
	check.Equal(t, err, context.Canceled)
}

func TestTuningFindsTheSettingThatPredictsBest(t *testing.T) {
	// Only at level 2 are states told apart, and only then is the grammar learned.
	method := merge.Method{
		Params: param.Specs{param.Int("level", 1, "").Tuned(0, 1, 2), merge.MinCount(20)},
		New: func(p param.Values, _ *pta.Tree) merge.Heuristic {
			level := p.Int("level")
			return judging(func(pair *merge.Pair) (e merge.Evidence) {
				for red, blue := range pair.Outcomes() {
					e.Veto = e.Veto || level == 2 && red*blue == 0
				}
				return e
			})
		},
	}
	train := check.Must(automaton.Reber().Mixture().Sample(t.Context(), automaton.Sampling{Traces: 2000}, seed.Rand(1)))
	model := check.Must(learn.Run(t.Context(), check.Must(pta.Build(t.Context(), train)), method.Learner(), learn.Options{Members: 4}))
	check.Equal(t, model.Origin.Params.Int("level"), 2)
	check.That(t, slices.Min(model.Sizes()) >= 8, "sizes %v", model.Sizes())
}
