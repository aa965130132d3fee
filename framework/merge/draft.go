package merge

import (
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// A draft is a finished graph: the edges of each state, numbered breadth first.
type draft [][]arc

type arc struct {
	outcome outcome
	count   uint32
	target  int32
}

func (g *graph) draft() draft {
	numbers := make([]int32, len(g.reds))
	order := g.reds[:1:1]
	size := 0
	for _, s := range g.reds {
		size += len(s.edges)
	}
	arcs := make([]arc, 0, size)
	d := make(draft, 0, len(g.reds))
	for next := 0; next < len(order); next++ {
		first := len(arcs)
		for _, e := range order[next].edges {
			if e.count == 0 {
				continue
			}
			a := arc{outcome: e.outcome, count: e.count}
			if t := e.target; t != nil {
				if t.index != 0 && numbers[t.index] == 0 {
					numbers[t.index] = int32(len(order))
					order = append(order, t)
				}
				a.target = numbers[t.index]
			}
			arcs = append(arcs, a)
		}
		d = append(d, arcs[first:len(arcs):len(arcs)])
	}
	return d
}

func (d draft) pdfa(alphabet *trace.Alphabet) *automaton.PDFA {
	states := make([]automaton.State, len(d))
	for i, arcs := range d {
		s := &states[i]
		s.Transitions = make([]automaton.Transition, 0, len(arcs))
		for _, a := range arcs {
			if a.outcome < firstSymbol {
				s.End += float64(a.count)
			} else {
				s.Transitions = append(s.Transitions, automaton.Transition{Symbol: a.outcome.symbol(), Target: a.target, Weight: float64(a.count)})
			}
		}
	}
	return &automaton.PDFA{Alphabet: alphabet, States: states}
}

func (d draft) dfa(alphabet *trace.Alphabet) *automaton.DFA {
	m := automaton.NewDFA(alphabet, len(d))
	for i, arcs := range d {
		for _, a := range arcs {
			if a.outcome == accept {
				m.Accepting[i] = true
			} else if a.outcome >= firstSymbol {
				m.Row(int32(i))[a.outcome.symbol()] = a.target
			}
		}
	}
	return m
}
