package merge

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/flexgo/flexgo/framework/trace"
)

// A Heuristic judges whether two states are the same. One value serves every
// run at once, so its methods must not change it.
//
// A merge also folds together the states that the same suffix reaches from
// either side. Judge sees each such pair. One veto forbids the merge; otherwise
// its score is the sum of theirs. The best merge is made, unless it scores below
// zero, in which case the blue state becomes a state of the model.
//
// A heuristic may also be a [Concluder], a [Randomizer] or a [Classifier].
type Heuristic interface {
	Judge(pair *Pair) Evidence
}

// Evidence is what a pair of states says about a merge.
type Evidence struct {
	Score float64
	// Tally is a second sum, for a [Concluder] that needs one.
	Tally float64
	Veto  bool
}

// Veto returns the evidence that forbids a merge.
func Veto() Evidence { return Evidence{Veto: true} }

// A Concluder has the last word on each merge that no pair vetoed.
type Concluder interface {
	// Conclude gets the sum over all pairs, and the number of transitions on the
	// blue state's symbol that already enter the red state.
	Conclude(sum Evidence, inDegree int) Evidence
}

// A Randomizer replaces the default noise, which multiplies each score by a
// draw from U(1-randomness, 1) and takes blue states in order of frequency.
type Randomizer interface {
	// Perturb returns a noisy score. It also gets promotion's score, which is 0.
	Perturb(score, randomness float64, rng *rand.Rand) float64
	// Urgency returns the factor by which a new blue state's frequency is to be weighed.
	Urgency(randomness float64, rng *rand.Rand) float64
}

// A Classifier sorts states into classes, and a blue state is then tried only
// against the red states of its class. A state's class is settled while it is blue.
type Classifier interface {
	Class(s State) string
}

// A State is a view of one state, valid only during the call that receives it.
type State struct {
	graph *graph
	state *state
}

// Next yields the symbols that the state has seen, in order, and where each
// leads. The end of a trace is [pta.End], and has nothing after it.
func (s State) Next() iter.Seq2[trace.Symbol, State] {
	return func(yield func(trace.Symbol, State) bool) {
		if s.state == nil {
			return
		}
		s.graph.open(s.state)
		for _, e := range s.state.edges {
			if !yield(e.outcome.symbol(), State{s.graph, e.target}) {
				return
			}
		}
	}
}

// A Pair is two states that a merge would fold together. An outcome is what a
// trace does in a state: read a given symbol, or end. A Pair is valid only
// during the call that receives it.
type Pair struct {
	// Depth is the number of steps from the two states being merged.
	Depth int

	red, blue *state
}

// Totals returns how many traces visit each state. Both are above zero.
func (p *Pair) Totals() (red, blue int) { return int(p.red.total), int(p.blue.total) }

// Kinds returns how many outcomes [Pair.Outcomes] yields.
func (p *Pair) Kinds() int {
	if len(p.blue.edges) == bits.OnesCount64(p.blue.mask) {
		return len(p.red.edges) + bits.OnesCount64(p.blue.mask&^p.red.mask)
	}
	kinds := len(p.red.edges)
	for _, e := range p.blue.edges {
		if _, shared := p.red.position(e.outcome); !shared {
			kinds++
		}
	}
	return kinds
}

// Accepts returns how many accepted or unlabelled traces end in each state.
func (p *Pair) Accepts() (red, blue int) { return p.red.count(accept), p.blue.count(accept) }

// Rejects returns how many rejected traces end in each state.
func (p *Pair) Rejects() (red, blue int) { return p.red.count(reject), p.blue.count(reject) }

// Outcomes yields the red and the blue count of each outcome that either state has seen.
func (p *Pair) Outcomes() iter.Seq2[int, int] {
	return func(yield func(red, blue int) bool) {
		reds, blues := p.red.edges, p.blue.edges
		for i, j := 0, 0; i < len(reds) || j < len(blues); {
			var red, blue uint32
			switch {
			case j == len(blues) || i < len(reds) && reds[i].outcome < blues[j].outcome:
				red = reds[i].count
				i++
			case i == len(reds) || blues[j].outcome < reds[i].outcome:
				blue = blues[j].count
				j++
			default:
				red, blue = reds[i].count, blues[j].count
				i++
				j++
			}
			if !yield(int(red), int(blue)) {
				return
			}
		}
	}
}

// BlueOutcomes is [Pair.Outcomes] without those that only the red state has
// seen. The blue state is the rarer, so this is faster.
func (p *Pair) BlueOutcomes() iter.Seq2[int, int] {
	return func(yield func(red, blue int) bool) {
		for i := range p.blue.edges {
			e := &p.blue.edges[i]
			if !yield(p.red.count(e.outcome), int(e.count)) {
				return
			}
		}
	}
}
