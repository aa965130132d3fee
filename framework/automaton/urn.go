package automaton

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/trace"
)

// An urn draws walks without replacement. It keeps the tree of those drawn,
// with the probability that is left below each node (Shi, Bieber and Sutton,
// "Incremental Sampling Without Replacement for Sequence Models", 2020).
type urn struct {
	Mixture
	rng  *rand.Rand
	root *fork
}

// A fork is a choice: of a machine at the root, and of the end or a transition below it.
type fork struct {
	parent   *fork
	choice   int       // the parent's that leads here
	share    float64   // that choice's probability before anything was drawn
	left     []float64 // by choice
	children []*fork
}

func newFork(parent *fork, choice int, weights []float64) *fork {
	f := &fork{parent: parent, choice: choice, left: weights, children: make([]*fork, len(weights))}
	floats.Scale(1/floats.Sum(weights), weights)
	if parent != nil {
		f.share, parent.children[choice] = parent.left[choice], f
	}
	return f
}

func newUrn(m Mixture, rng *rand.Rand) *urn {
	return &urn{m, rng, newFork(nil, 0, append([]float64(nil), m.Weights...))}
}

func (u *urn) pick(f *fork) int {
	draw, last := u.rng.Float64()*floats.Sum(f.left), 0
	for i, left := range f.left {
		if left > 0 {
			if draw, last = draw-left, i; draw < 0 {
				break
			}
		}
	}
	return last
}

// begin is like [walker.begin], but returns nil when no walk is left.
func (u *urn) begin() func() (trace.Symbol, bool) {
	if floats.Sum(u.root.left) == 0 {
		return nil
	}
	at, choice := u.root, u.pick(u.root)
	states, state := u.Machines[choice], int32(0)
	return func() (trace.Symbol, bool) {
		s := &states[state]
		if at.children[choice] == nil {
			weights := []float64{s.End}
			for _, t := range s.Transitions {
				weights = append(weights, t.Weight)
			}
			newFork(at, choice, weights)
		}
		at = at.children[choice]
		if choice = u.pick(at); choice > 0 {
			state = s.Transitions[choice-1].Target
			return s.Transitions[choice-1].Symbol, true
		}
		for at.left[0] = 0; at.parent != nil; at = at.parent {
			at.parent.left[at.choice] = at.share * floats.Sum(at.left)
		}
		return 0, false
	}
}
