package automaton

import (
	"fmt"
	"math"
	"sync"

	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/trace"
)

// A Memory holds what followed some frequent prefixes of the training traces.
// No deterministic machine of modest size is exact for a source with hidden
// state, and where it errs on a frequent prefix the counts are the better guide.
type Memory struct {
	// States is a tree. All that it does not follow leads to the last state, which is empty.
	States []State
	// Weight is how many traces the model's own prediction is worth.
	Weight float64

	compiled sync.Once
	table    *scoreTable
}

// Validate says what, if anything, makes the memory unusable.
func (m *Memory) Validate(alphabet *trace.Alphabet) error {
	if !isWeight(m.Weight) || m.Weight == 0 {
		return fmt.Errorf("the weight %v is not a finite number above zero", m.Weight)
	}
	return validateStates(m.States, alphabet, true)
}

// Remember returns the memory that corrects smoothed members of a tree, or nil
// if no prefix is frequent enough to matter. Each prefix counts to the degree
// that its outcomes speak against the members' mean prediction.
func Remember(tree *pta.Tree, members []*PDFA, weight float64) *Memory {
	states, prefixes := frequentPrefixes(tree, max(uint32(weight/20), 10))
	if states == nil {
		return nil
	}
	// Each outcome's predicted probability is a step of a trace that has it.
	probes := trace.NewSet(tree.Alphabet)
	var positions []int
	for i, s := range states {
		prefix := prefixes.At(i)
		probes.Add(prefix)
		for _, t := range s.Transitions {
			probes.Add(append(prefix, t.Symbol))
		}
		for len(positions) < probes.Len() {
			positions = append(positions, len(prefix))
		}
	}
	batch, predicted := NewBatch(probes), make([]float64, probes.Len())
	for _, m := range members {
		batch.Steps(m, func(i int, steps []float64) { predicted[i] += steps[positions[i]] / float64(len(members)) })
	}
	for i := range states {
		s := &states[i]
		s.scale(trust(s, predicted, weight))
		predicted = predicted[1+len(s.Transitions):]
	}
	return &Memory{States: append(states, State{}), Weight: weight}
}

// trust returns the factor for a state's counts. It weighs two accounts of
// them: the prediction is exact, or the truth is a Dirichlet draw around it.
func trust(s *State, predicted []float64, weight float64) float64 {
	rising := func(base, n float64) float64 {
		high, _ := math.Lgamma(base + n)
		low, _ := math.Lgamma(base)
		return high - low
	}
	outcome := func(n, p float64) float64 { return rising(weight*p, n) - n*math.Log(p) }
	const priorLogOdds = -3
	total := s.Total()
	logOdds := priorLogOdds + outcome(s.End, predicted[0]) - rising(weight, total)
	for i, t := range s.Transitions {
		logOdds += outcome(t.Weight, predicted[1+i])
	}
	share := total / (total + weight) / (1 + math.Exp(-logOdds))
	return share * weight / (1 - share) / total
}

func (s *State) scale(factor float64) {
	if s.End > 0 {
		s.End = rounded(s.End * factor)
	}
	for i := range s.Transitions {
		s.Transitions[i].Weight = rounded(s.Transitions[i].Weight * factor)
	}
}

// frequentPrefixes returns the top of the tree as states, and the prefix of each.
// Transitions that leave it lead one past the last state.
func frequentPrefixes(tree *pta.Tree, least uint32) ([]State, *trace.Set) {
	const mostSteps, beyond = 1 << 17, -1
	if tree.Nodes[0].Count < least {
		return nil, nil
	}
	prefixes := trace.NewSet(tree.Alphabet)
	prefixes.Add(nil)
	var states []State
	for i, nodes, steps := 0, []int32{0}, 0; i < len(nodes); i++ {
		var s State
		for child, n := range tree.Children(nodes[i]) {
			steps += len(prefixes.At(i)) + 1
			if n.Symbol < 0 {
				s.End += float64(n.Count)
				continue
			}
			t := Transition{n.Symbol, beyond, float64(n.Count)}
			if n.Count >= least && steps < mostSteps {
				t.Target, nodes = int32(len(nodes)), append(nodes, child)
				prefixes.Add(append(prefixes.At(i), n.Symbol))
			}
			s.Transitions = append(s.Transitions, t)
		}
		states = append(states, s)
	}
	for _, s := range states {
		for j, t := range s.Transitions {
			if t.Target == beyond {
				s.Transitions[j].Target = int32(len(states))
			}
		}
	}
	return states, prefixes
}
