package lstar

import (
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/trace"
)

// Angluin is L* as published in 1987, which Beam (2014) calls L0*.
var Angluin = active.Learner{
	Name: "angluin",
	Help: "the original L*: every prefix of a counterexample becomes a row",
	Learn: func(oracle active.Oracle, job active.Job) {
		t := newTable(oracle, job)
		for {
			for t.close(); t.resolveInconsistency(); {
				t.close()
			}
			counterexample, _, found := t.Propose(t.hypothesis())
			if !found {
				return
			}
			row := int32(0)
			for _, input := range counterexample {
				row = t.children[row] + input
				t.raise(row)
			}
		}
	},
}

// resolveInconsistency looks for two equal upper rows that an input sets apart,
// and adds the column that tells them apart.
func (t *table) resolveInconsistency() bool {
	for _, row := range t.upper {
		twin := t.states[t.stateOf[t.class[row]]]
		for input := range trace.Symbol(t.Inputs) {
			a, b := t.children[row]+input, t.children[twin]+input
			if t.class[a] == t.class[b] {
				continue
			}
			column := 0
			for t.cells[a][column] == t.cells[b][column] {
				column++
			}
			t.addColumn(slices.Concat(word{input}, t.columns[column]))
			return true
		}
	}
	return false
}
