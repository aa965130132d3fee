package merge

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// refine revisits early decisions. Greedy merging decides each transition on
// the few traces that have reached it so far, and one mistake misroutes all
// that follow. So each round cuts some transitions, decides them again on the
// pooled traces of the rest, and keeps the result if it explains the data in
// fewer bits. The search ends when it stops finding improvements.
func (e *engine) refine(ctx context.Context, model draft) (draft, error) {
	const worthwhile = 2.0 // nats
	maxRounds := refineRounds(e.Refine, len(e.nodes))
	best := model.logPosterior(len(e.entered) - 1)
	for round, last := 0, e.Refine; round < min(last, maxRounds); round++ {
		next, err := e.learn(ctx, model.cut(e.rng))
		if err != nil {
			return nil, err
		}
		posterior := next.logPosterior(len(e.entered) - 1)
		if posterior > best+worthwhile {
			last = round + round/2 + e.Refine
		}
		if posterior >= best {
			model, best = next, posterior
		}
	}
	return model, nil
}

// refineRounds gives each unit of patience the same work to spend. A large
// sample gets no rounds, and has less need: its early decisions rest on many traces.
func refineRounds(patience, nodes int) int {
	const nodesPerUnit, fewest = 125_000, 25
	if rounds := patience * nodesPerUnit / nodes; rounds >= fewest {
		return rounds
	}
	return 0
}

// cut returns the model without 2% to 18% of its transitions.
func (d draft) cut(rng *rand.Rand) draft {
	rate := 0.02 + 0.16*rng.Float64()
	kept, copies := make(draft, len(d)), slices.Concat(d...)
	for i, arcs := range d {
		arcs, copies = copies[:len(arcs)], copies[len(arcs):]
		kept[i] = slices.DeleteFunc(arcs, func(a arc) bool {
			return a.outcome < firstSymbol || rng.Float64() < rate
		})
	}
	return kept
}

// logPosterior is the log-probability of the structure and the data together.
// Each state picks which of the outcomes it has, their probabilities from a
// flat Dirichlet prior, and a target for each, favouring those that the symbol
// already enters.
func (d draft) logPosterior(outcomes int) float64 {
	const novelty = 0.2
	factorial := logFactorials()
	sum := factorial.At(len(d) - 1) // the states can be numbered in any order
	entries := make([]uint64, 0, 8*len(d))
	for _, arcs := range d {
		kinds, total := len(arcs), 0
		for _, a := range arcs {
			total += int(a.count)
			sum += factorial.At(int(a.count))
			if a.outcome >= firstSymbol {
				entries = append(entries, uint64(a.outcome)<<32|uint64(a.target))
			}
		}
		sum += factorial.At(kinds-1) - factorial.At(total+kinds-1)
		sum -= math.Log(float64(outcomes)) + factorial.At(outcomes) - factorial.At(kinds) - factorial.At(outcomes-kinds)
	}
	slices.Sort(entries)
	sameSymbol, sameEntry, chance := 0.0, 0.0, 1.0
	for i, entry := range entries {
		if i > 0 && entry != entries[i-1] {
			sameEntry = 0
			if entry>>32 != entries[i-1]>>32 {
				sameSymbol = 0
			}
		}
		if chance *= (novelty + sameEntry) / (novelty*float64(len(d)) + sameSymbol); chance < 1e-200 {
			sum, chance = sum+math.Log(chance), 1
		}
		sameSymbol++
		sameEntry++
	}
	return sum + math.Log(chance)
}

var logFactorials = sync.OnceValue(func() *Table {
	return new(tabulate(1<<12, func(n float64) float64 {
		y, _ := math.Lgamma(n + 1)
		return y
	}))
})
