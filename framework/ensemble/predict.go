package ensemble

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/flexgo/flexgo/framework/trace"
)

// An Outcome is a symbol, or the end if its name is empty.
type Outcome struct {
	Name        string
	Probability float64
}

// Predict returns what the members have seen after a prefix, likeliest first, by their plain vote and without smoothing.
func (e *Ensemble) Predict(prefix []trace.Symbol) (outcomes []Outcome) {
	votes, total := make(map[string]float64), floats.Sum(e.Weights)
	for i, m := range e.Members {
		path := m.Path(prefix)
		s := &m.States[path[len(path)-1]]
		share := e.Weights[i] / total / s.Total()
		votes[""] += share * s.End
		for _, t := range s.Transitions {
			votes[m.Alphabet.Name(t.Symbol)] += share * t.Weight
		}
	}
	for name, p := range votes {
		if p > 0 {
			outcomes = append(outcomes, Outcome{name, p})
		}
	}
	slices.SortFunc(outcomes, func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(a.Name, b.Name))
	})
	return outcomes
}
