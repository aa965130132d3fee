package automaton

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/flexgo/flexgo/framework/trace"
)

// MaxPairs is the most state-symbol pairs that a generated or loaded table may have.
const MaxPairs = 50_000_000

// Numerals returns the alphabet "0", "1", and so on.
func Numerals(n int) *trace.Alphabet {
	alphabet := trace.NewAlphabet()
	for i := range n {
		alphabet.Add(strconv.Itoa(i))
	}
	return alphabet
}

func checkShape(states, symbols int) error {
	if states < 1 || symbols < 1 || states > MaxPairs/symbols {
		return fmt.Errorf("a generated machine needs at least 1 state and 1 symbol, and at most %d pairs of them", MaxPairs)
	}
	return nil
}

// RandomPDFA follows Łytkowski (2025): 20% to 80% of the state-symbol pairs get
// a uniform target and a weight from 1 to 5, and one extra state is the only
// final one. Transitions are then added until every state is of use.
func RandomPDFA(states, symbols int, rng *rand.Rand) (*PDFA, error) {
	if err := checkShape(states, symbols); err != nil {
		return nil, err
	}
	g := generator{states: make([]State, states+1), symbols: symbols, rng: rng}
	g.states[states].End = 1
	pairs := rng.Perm(states * symbols)
	for _, pair := range pairs[:int((0.2+0.6*rng.Float64())*float64(len(pairs)))] {
		s := &g.states[pair/symbols]
		s.Transitions = append(s.Transitions, g.transition(pair%symbols, rng.IntN(states+1)))
	}
	for i := range g.states {
		g.states[i].Sort()
	}
	for g.connect() {
	}
	return &PDFA{Alphabet: Numerals(symbols), States: g.states}, nil
}

// RandomPFA is [RandomPDFA] with up to fanout targets for each transition.
func RandomPFA(states, symbols, fanout int, rng *rand.Rand) (*PFA, error) {
	base, err := RandomPDFA(states, symbols, rng)
	if err != nil {
		return nil, err
	}
	if fanout < 1 || fanout > states+1 {
		return nil, fmt.Errorf("the fanout must be from 1 to %d", states+1)
	}
	g := generator{states: base.States, symbols: symbols, rng: rng}
	for i := range g.states {
		s := &g.states[i]
		for _, t := range s.Transitions {
			for range rng.IntN(fanout) {
				s.Transitions = append(s.Transitions, g.transition(int(t.Symbol), rng.IntN(states+1)))
			}
		}
		s.Sort()
	}
	return &PFA{Alphabet: base.Alphabet, States: g.states}, nil
}

type generator struct {
	states  []State
	symbols int
	rng     *rand.Rand
}

func (g *generator) transition(symbol, target int) Transition {
	return Transition{trace.Symbol(symbol), int32(target), float64(1 + g.rng.IntN(5))}
}

// connect grows a tree from the start, so that each state is reached, and then
// gives each trap a way out. It reports whether there was anything to do.
func (g *generator) connect() (changed bool) {
	final := len(g.states) - 1
	if reached := reachable(g.states); slices.Contains(reached, false) {
		sources := indicesOf(reached[:final])
		for _, target := range g.rng.Perm(final) {
			if !reached[target] {
				g.link(g.roomiest(sources), target)
				sources = append(sources, target)
			}
		}
		if !reached[final] {
			g.link(g.roomiest(sources), final)
		}
		return true
	}
	ends := canEnd(g.states)
	targets := indicesOf(ends)
	for source, ok := range ends {
		if !ok {
			g.link(source, targets[g.rng.IntN(len(targets))])
			changed = true
		}
	}
	return changed
}

// roomiest draws a state, preferably one with a symbol to spare. Failing that it takes the latest.
func (g *generator) roomiest(states []int) int {
	for range 20 {
		if s := states[g.rng.IntN(len(states))]; len(g.states[s].Transitions) < g.symbols {
			return s
		}
	}
	return states[len(states)-1]
}

// link adds a transition on a spare symbol, or else redirects one.
func (g *generator) link(source, target int) {
	s := &g.states[source]
	first := g.rng.IntN(g.symbols)
	for offset := range g.symbols {
		symbol := (first + offset) % g.symbols
		if i, taken := s.Find(trace.Symbol(symbol)); !taken {
			s.Transitions = slices.Insert(s.Transitions, i, g.transition(symbol, target))
			return
		}
	}
	s.Transitions[first].Target = int32(target)
}

func indicesOf(marks []bool) (indices []int) {
	for i, marked := range marks {
		if marked {
			indices = append(indices, i)
		}
	}
	return indices
}

// Reber returns the grammar of Reber (1967), with the uneven weights of Łytkowski (2025).
func Reber() *PDFA {
	const b, t, p, s, x, v, e = 0, 1, 2, 3, 4, 5, 6
	return &PDFA{
		Alphabet: trace.NewAlphabet("B", "T", "P", "S", "X", "V", "E"),
		States: []State{
			{Transitions: []Transition{{b, 1, 10}}},
			{Transitions: []Transition{{t, 2, 5}, {p, 3, 5}}},
			{Transitions: []Transition{{s, 2, 6}, {x, 4, 4}}},
			{Transitions: []Transition{{t, 3, 7}, {v, 5, 3}}},
			{Transitions: []Transition{{s, 6, 5}, {x, 3, 5}}},
			{Transitions: []Transition{{p, 4, 5}, {v, 6, 5}}},
			{Transitions: []Transition{{e, 7, 10}}},
			{End: 10},
		},
	}
}
