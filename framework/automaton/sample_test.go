package automaton_test

import (
	"context"
	"slices"
	"testing"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
)

func sample(m automaton.Distribution, want automaton.Sampling, s uint64) []string {
	return check.Words(check.Must(m.Mixture().Sample(context.Background(), want, seed.Rand(s))))
}

func TestSamplesFollowTheProbabilities(t *testing.T) {
	const n = 40_000
	shares := map[string]float64{}
	for _, word := range sample(automaton.Reber(), automaton.Sampling{Traces: n}, 1) {
		shares[word] += 1.0 / n
	}
	check.Near(t, probability(automaton.Reber(), "BTXSE"), 0.5*0.4*0.5, 1e-15)
	for word, share := range shares {
		check.Near(t, share, probability(automaton.Reber(), word), 0.006)
	}
}

// skewed has the traces "" with 0.999, "a" with 0.00075 and "b" with 0.00025.
var skewed = &automaton.PDFA{Alphabet: trace.NewAlphabet("a", "b"), States: []state{{End: 3996, Transitions: moves{move(0, 1, 3), move(1, 1, 1)}}, {End: 1}}}

func TestUniqueSamplesDrawWithoutReplacement(t *testing.T) {
	withA := 0.0
	for s := range uint64(2000) {
		if slices.Contains(sample(skewed, automaton.Sampling{Traces: 2, Unique: true}, s), "a") {
			withA++
		}
	}
	check.Near(t, withA/2000, 0.75, 0.03)
}

func TestUniqueSamplesAlwaysEnd(t *testing.T) {
	words := sample(skewed, automaton.Sampling{Traces: 700, Unique: true}, 1)
	check.Equal(t, slices.Sorted(slices.Values(words)), []string{"", "a", "b"})

	// The 300th likeliest trace of this machine has a chance of 2^-300.
	coin := &automaton.PDFA{Alphabet: trace.NewAlphabet("a"), States: []state{{End: 1, Transitions: moves{move(0, 0, 1)}}}}
	words = sample(coin, automaton.Sampling{Traces: 300, Unique: true}, 1)
	check.Equal(t, len(slices.Compact(slices.Sorted(slices.Values(words)))), 300)
}
