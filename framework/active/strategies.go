package active

import (
	"math"

	"github.com/flexgo/flexgo/framework/automaton"
)

// strategies are the ways of writing a test. No one of them is best for every system.
var strategies = []func(*tester){(*tester).walk, (*tester).cover, (*tester).splice, (*tester).mutate, (*tester).wp}

// walk is one long test, which spreads the cost of reaching a state over many steps.
func (t *tester) walk() {
	t.enter()
	t.wander(1 + t.about(8))
	t.identify()
}

// cover gives each transition its turn, and looks closely at where it leads.
func (t *tester) cover() {
	for len(t.turns) == 0 {
		for _, cell := range t.Perm(len(t.h.Next)) {
			if t.access.Parent[cell/t.h.Width] != automaton.Missing {
				t.turns = append(t.turns, cell)
			}
		}
	}
	cell := t.turns[0]
	t.turns = t.turns[1:]
	t.add(t.access.To(int32(cell / t.h.Width))...)
	t.add(int32(cell % t.h.Width))
	t.identify()
	t.wander(t.about(1))
}

// wp is the random Wp-method. It alone takes no notice of sinks, which may not be what they seem.
func (t *tester) wp() {
	t.enter()
	for range 1 + t.about(3) {
		t.add(t.Int32N(int32(t.h.Width)))
	}
	t.identify()
}

// splice joins pieces of words that have reached new states. What a protocol allows in one state, it often allows in another.
func (t *tester) splice() {
	t.enter()
	for range 1 + t.about(2) {
		t.wander(t.IntN(2))
		known := t.known()
		first := t.IntN(len(known) + 1)
		t.follow(known[first:min(first+1+t.about(3), len(known))])
	}
	t.identify()
}

// mutate changes one place in such a word.
func (t *tester) mutate() {
	known := t.known()
	at := t.IntN(len(known) + 1)
	t.add(known[:at]...)
	t.wander(1 + t.about(1))
	t.follow(known[min(at+t.IntN(2), len(known)):])
	t.wander(t.about(1))
	t.identify()
}

// about draws a number with the given mean.
func (t *tester) about(mean float64) int { return int(math.Round(mean * t.ExpFloat64())) }

func (t *tester) add(inputs ...int32) {
	t.word = append(t.word, inputs...)
	t.state, _ = t.h.Run(t.state, inputs)
}

// follow adds inputs, but few once in a sink.
func (t *tester) follow(inputs Word) {
	for _, input := range inputs {
		if t.sink[t.state] && t.IntN(2) == 0 {
			return
		}
		t.add(input)
	}
}

// someState favours the newest, near which the next are likely to be.
func (t *tester) someState() int32 {
	if t.IntN(2) == 0 {
		return t.live[max(len(t.live)-1-t.about(float64(len(t.live))/8), 0)]
	}
	return t.live[t.IntN(len(t.live))]
}

func (t *tester) enter() { t.add(t.access.To(t.someState())...) }

// known returns an example, or the way to a state.
func (t *tester) known() Word {
	if t.examples != nil && t.examples.Len() > 0 && t.IntN(2) == 0 {
		return t.examples.At(t.IntN(t.examples.Len()))
	}
	return t.access.To(t.someState())
}

// wander takes random steps, mostly not into sinks.
func (t *tester) wander(steps int) {
	for ; steps > 0; steps-- {
		input := t.Int32N(int32(t.h.Width))
		for tries := 2 * t.h.Width; tries > 0 && t.sink[t.h.Next[int(t.state)*t.h.Width+int(input)]] && t.IntN(10) > 0; tries-- {
			input = t.Int32N(int32(t.h.Width))
		}
		if t.add(input); t.sink[t.state] {
			return
		}
	}
}

// identify adds a word that tells the state reached from some others, mostly the most similar.
func (t *tester) identify() {
	if words := t.identifiers.of(t.state); len(words) > 0 {
		t.add(words[len(words)-1-t.IntN(1+t.IntN(len(words)))]...)
	}
}
