package automaton

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/task"
	"github.com/flexgo/flexgo/framework/trace"
)

// A PFA is a probabilistic automaton in which one symbol may lead to several
// states. flexgo does not learn these; they are targets with hidden state.
type PFA struct {
	Alphabet *trace.Alphabet
	States   []State
}

// Sizes implements [Machine].
func (m *PFA) Sizes() []int { return []int{len(m.States)} }

// Validate implements [Machine].
func (m *PFA) Validate() error {
	if err := validateStates(m.States, m.Alphabet, false); err != nil {
		return err
	}
	return validateEnding(m.States)
}

// Mixture implements [Distribution].
func (m *PFA) Mixture() Mixture { return Mixture{m.Alphabet, [][]State{m.States}, []float64{1}} }

// LogProbs implements [Distribution] by the forward algorithm.
func (m *PFA) LogProbs(ctx context.Context, set *trace.Set) ([]float64, error) {
	renamed := set.Alphabet.Into(m.Alphabet)
	totals := make([]float64, len(m.States))
	for i := range m.States {
		totals[i] = m.States[i].Total()
	}
	return task.Map(ctx, set.Len(), func(_ context.Context, i int) (float64, error) {
		belief, next := make([]float64, len(m.States)), make([]float64, len(m.States))
		belief[0] = 1
		logProb := 0.0
		for _, symbol := range set.At(i) {
			clear(next)
			for state, p := range belief {
				s := &m.States[state]
				for j, _ := s.Find(renamed[symbol]); j < len(s.Transitions) && s.Transitions[j].Symbol == renamed[symbol]; j++ {
					next[s.Transitions[j].Target] += p * s.Transitions[j].Weight / totals[state]
				}
			}
			step := floats.Sum(next)
			if step == 0 {
				return math.Inf(-1), nil
			}
			logProb += math.Log(step)
			floats.ScaleTo(belief, 1/step, next)
		}
		end := 0.0
		for state, p := range belief {
			end += p * m.States[state].End / totals[state]
		}
		return logProb + math.Log(end), nil
	})
}
