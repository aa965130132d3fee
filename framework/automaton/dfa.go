package automaton

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// Missing is the target of a transition that a DFA lacks, which rejects.
const Missing = -1

// A DFA is a deterministic finite automaton. State 0 is the start.
type DFA struct {
	Alphabet  *trace.Alphabet
	Accepting []bool
	// Next has a row of targets for each state, one for each symbol.
	Next []int32
}

// NewDFA returns a DFA whose states reject and have no transitions.
func NewDFA(alphabet *trace.Alphabet, states int) *DFA {
	return &DFA{alphabet, make([]bool, states), slices.Repeat([]int32{Missing}, states*alphabet.Len())}
}

// Row returns the targets of a state, by symbol.
func (m *DFA) Row(state int32) []int32 {
	width := m.Alphabet.Len()
	return m.Next[int(state)*width:][:width]
}

// Sizes implements [Machine].
func (m *DFA) Sizes() []int { return []int{len(m.Accepting)} }

// Validate implements [Machine].
func (m *DFA) Validate() error {
	states, width := len(m.Accepting), m.Alphabet.Len()
	if states == 0 || len(m.Next) != states*width {
		return errors.New("the machine needs at least one state, and a target for each state and symbol")
	}
	for i, target := range m.Next {
		if target < Missing || int(target) >= states {
			return fmt.Errorf("state %d has a transition to state %d, which does not exist", i/width, target)
		}
	}
	return nil
}

// Verdicts reports whether each trace is accepted. Symbols are matched by name,
// and one outside the alphabet rejects.
func (m *DFA) Verdicts(set *trace.Set) []bool {
	renamed := set.Alphabet.Into(m.Alphabet)
	verdicts := make([]bool, set.Len())
	for i, t := range set.All() {
		state := int32(0)
		for _, symbol := range t {
			if row := m.Row(state); int(renamed[symbol]) < len(row) {
				state = row[renamed[symbol]]
			} else {
				state = Missing
			}
			if state == Missing {
				break
			}
		}
		verdicts[i] = state != Missing && m.Accepting[state]
	}
	return verdicts
}

// Table implements [Deterministic]. Missing transitions lead to one more state.
func (m *DFA) Table() (*Table, *trace.Alphabet, *trace.Alphabet) {
	t := &Table{Width: m.Alphabet.Len(), Next: m.Next, Label: make([]int32, len(m.Accepting))}
	for state, accepting := range m.Accepting {
		if accepting {
			t.Label[state] = 1
		}
	}
	if slices.Contains(m.Next, Missing) {
		t.Next, t.Label = slices.Concat(m.Next, slices.Repeat([]int32{Missing}, t.Width)), append(t.Label, 0)
		for cell, next := range t.Next {
			if next == Missing {
				t.Next[cell] = int32(len(m.Accepting))
			}
		}
	}
	return t, m.Alphabet, nil
}

// DFA names the inputs of a table that has labels.
func (t *Table) DFA(alphabet *trace.Alphabet) *DFA {
	m := &DFA{Alphabet: alphabet, Accepting: make([]bool, len(t.Label)), Next: t.Next}
	for state, label := range t.Label {
		m.Accepting[state] = label == 1
	}
	return m
}
