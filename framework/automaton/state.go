package automaton

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// A State of a probabilistic machine weighs what can happen in it. In a learned
// machine the weights count visits. Probabilities are weights over their total.
type State struct {
	End         float64
	Transitions []Transition // in order of their symbols
}

// A Transition reads a symbol.
type Transition struct {
	Symbol trace.Symbol
	Target int32
	Weight float64
}

// Total returns the sum of the state's weights.
func (s *State) Total() float64 {
	total := s.End
	for _, t := range s.Transitions {
		total += t.Weight
	}
	return total
}

// Find returns the index of the transition on a symbol.
func (s *State) Find(symbol trace.Symbol) (int, bool) {
	return slices.BinarySearchFunc(s.Transitions, symbol, func(t Transition, symbol trace.Symbol) int {
		return int(t.Symbol - symbol)
	})
}

// Sort puts the transitions in order.
func (s *State) Sort() {
	slices.SortStableFunc(s.Transitions, func(a, b Transition) int { return int(a.Symbol - b.Symbol) })
}

func isWeight(w float64) bool { return w >= 0 && !math.IsInf(w, 1) }

func validateStates(states []State, alphabet *trace.Alphabet, deterministic bool) error {
	if len(states) == 0 {
		return errors.New("the machine has no states")
	}
	for i, s := range states {
		if !isWeight(s.End) || !isWeight(s.Total()) {
			return fmt.Errorf("state %d has a weight that is negative or not finite", i)
		}
		for j, t := range s.Transitions {
			switch {
			case t.Symbol < 0 || int(t.Symbol) >= alphabet.Len():
				return fmt.Errorf("state %d has a transition on symbol %d, which is not in the alphabet", i, t.Symbol)
			case t.Target < 0 || int(t.Target) >= len(states):
				return fmt.Errorf("state %d has a transition to state %d, which does not exist", i, t.Target)
			case t.Weight <= 0:
				return fmt.Errorf("state %d has a transition whose weight is not above zero", i)
			case j > 0 && t.Symbol < s.Transitions[j-1].Symbol:
				return fmt.Errorf("state %d has its transitions out of order", i)
			case j > 0 && t.Symbol == s.Transitions[j-1].Symbol && deterministic:
				return fmt.Errorf("state %d has two transitions on %q", i, alphabet.Name(t.Symbol))
			}
		}
	}
	return nil
}

// validateEnding refuses traps, in which probability is lost and sampling never returns.
func validateEnding(states []State) error {
	sources := make([][]int32, len(states))
	var pending []int32
	for i, s := range states {
		if s.End > 0 {
			pending = append(pending, int32(i))
		}
		for _, t := range s.Transitions {
			sources[t.Target] = append(sources[t.Target], int32(i))
		}
	}
	canEnd := make([]bool, len(states))
	for len(pending) > 0 {
		s := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; !canEnd[s] {
			canEnd[s] = true
			pending = append(pending, sources[s]...)
		}
	}
	if i := slices.Index(canEnd, false); i >= 0 {
		return fmt.Errorf("no trace can end once it is in state %d", i)
	}
	return nil
}
