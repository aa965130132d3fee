package lstar

import (
	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// A table is Angluin's observation table. Its rows are the nodes of a tree of
// words: the upper ones, and their extensions by one input.
type table struct {
	inquiry
	paths    automaton.Paths
	cells    [][]int32 // by row and column
	children []int32   // by row: the first of its extensions, or 0 if it is not an upper row
	outputs  []int32   // by row: its last output
	upper    []int32
	columns  []word

	// Rows with equal cells share a class, and each class's first upper row is its state.
	classes trace.Index
	class   []int32
	stateOf []int32 // by class, or -1
	states  []int32 // the row of each state
}

func newTable(oracle active.Oracle, job active.Job) *table {
	t := &table{inquiry: inquiry{Oracle: oracle, Job: job}, columns: []word{{}}}
	if job.Mealy {
		t.columns = nil
		for input := range trace.Symbol(job.Inputs) {
			t.columns = append(t.columns, word{input})
		}
	}
	t.addRow(0, 0)
	t.raise(0)
	return t
}

func (t *table) addRow(parent int32, input trace.Symbol) {
	t.paths.Parent, t.paths.Input = append(t.paths.Parent, parent), append(t.paths.Input, input)
	t.cells, t.children = append(t.cells, nil), append(t.children, 0)
}

// raise makes a row an upper one.
func (t *table) raise(row int32) {
	if t.children[row] == 0 {
		t.children[row], t.upper = int32(len(t.cells)), append(t.upper, row)
		for input := range trace.Symbol(t.Inputs) {
			t.addRow(row, input)
		}
	}
}

func (t *table) addColumn(suffix word) {
	t.columns, t.classes, t.class = append(t.columns, suffix), trace.Index{}, nil
}

// fill asks for the missing cells, and sorts the rows into classes.
func (t *table) fill() {
	var questions []question
	for row := len(t.class); row < len(t.cells); row++ {
		for _, suffix := range t.columns[len(t.cells[row]):] {
			questions = append(questions, question{int32(row), suffix})
		}
	}
	for i, response := range t.respond(&t.paths, questions) {
		t.cells[questions[i].node] = append(t.cells[questions[i].node], response)
	}
	for _, cells := range t.cells[len(t.class):] {
		class, _ := t.classes.Add(cells)
		t.class = append(t.class, int32(class))
	}
}

// close raises rows until every class has an upper one.
func (t *table) close() {
	t.fill()
	t.stateOf, t.states = t.stateOf[:0], t.states[:0]
	claim := func(row int32) {
		for len(t.stateOf) <= int(t.class[row]) {
			t.stateOf = append(t.stateOf, -1)
		}
		if t.stateOf[t.class[row]] < 0 {
			t.stateOf[t.class[row]], t.states = int32(len(t.states)), append(t.states, row)
			t.raise(row)
		}
	}
	for _, row := range t.upper {
		claim(row)
	}
	for row := 0; row < len(t.cells); row++ {
		if row == len(t.class) {
			t.fill()
		}
		claim(int32(row))
	}
}

func (t *table) hypothesis() *automaton.Table {
	h := automaton.NewTable(t.Inputs, t.Mealy)
	for _, row := range t.states {
		for input := range int32(t.Inputs) {
			h.Next = append(h.Next, t.stateOf[t.class[t.children[row]+input]])
		}
		if !t.Mealy {
			h.Label = append(h.Label, t.cells[row][0])
		}
	}
	if t.Mealy {
		h.Output = t.transitionOutputs()
	}
	return h
}

// transitionOutputs asks again for what the first columns hold, as outputs and not as numbered responses.
func (t *table) transitionOutputs() (outputs []int32) {
	for _, row := range t.states {
		first := t.children[row]
		for len(t.outputs) < int(first)+t.Inputs {
			t.outputs = append(t.outputs, 0)
			if n := int32(len(t.outputs) - 1); n > 0 {
				t.outputs[n] = t.last(t.paths.To(n))
			}
		}
		outputs = append(outputs, t.outputs[first:][:t.Inputs]...)
	}
	return outputs
}
