package active

import (
	"cmp"
	"math/rand/v2"

	"github.com/flexgo/flexgo/framework/automaton"
)

// A Teacher looks for a word that a hypothesis gets wrong.
type Teacher struct {
	Name string
	// NeedsModel says that it looks inside the target, and Exact that it then misses nothing.
	NeedsModel, Exact bool
	Refute            func(l *Lesson, hypothesis *automaton.Table) (counterexample Word, found bool)
}

// A Lesson is what a teacher has to work with, for the length of a run.
type Lesson struct {
	Model *automaton.Table // nil for a black box
	Rand  *rand.Rand

	cache    *cache
	tests    int
	comparer automaton.Comparer
	found    []Word
}

// Teachers are the built-in ones.
var Teachers = []Teacher{Shortest, Random, Test}

// TeacherNamed finds a built-in teacher.
func TeacherNamed(name string) (Teacher, bool) {
	for _, t := range Teachers {
		if t.Name == name {
			return t, true
		}
	}
	return Teacher{}, false
}

// Shortest gives a shortest counterexample. A search for each would be quadratic,
// so once a hypothesis has over 12,000 transitions one search finds many, which
// are handed out, shortest first, while they still refute.
var Shortest = Teacher{Name: "shortest", NeedsModel: true, Exact: true, Refute: func(l *Lesson, h *automaton.Table) (Word, bool) {
	const large = 12_000
	if len(h.Next) <= large {
		return l.comparer.Separate(h, 0, l.Model, 0)
	}
	for len(l.found) > 0 && !l.refutes(h, l.found[0]) {
		l.found = l.found[1:]
	}
	if len(l.found) == 0 {
		if l.found = l.comparer.Differences(h, 0, l.Model, 0, len(h.Next)/16); l.found == nil {
			return nil, false
		}
	}
	return l.found[0], true
}}

func (l *Lesson) refutes(h *automaton.Table, word Word) bool {
	_, expected := h.Run(0, word)
	_, actual := l.Model.Run(0, word)
	return actual != expected
}

// Random is the sampler of Beam (2014): 500 words of up to ten symbols, and then
// 500 of up to twice the target's states and one.
var Random = Teacher{Name: "random", NeedsModel: true, Refute: func(l *Lesson, h *automaton.Table) (Word, bool) {
	const words, short = 500, 10
	var word Word
	for l.cache.Tests = 0; l.cache.Tests < 2*words; l.cache.Tests++ {
		longest := short
		if l.cache.Tests >= words {
			longest = 2*l.Model.States() + 1
		}
		if word = l.appendRandom(word[:0], 1+l.Rand.IntN(longest)); l.refutes(h, word) {
			return word, true
		}
	}
	return nil, false
}}

// Test needs no model. It tries the target's examples, and then a bounded random Wp-method.
var Test = Teacher{Name: "test", Refute: func(l *Lesson, h *automaton.Table) (Word, bool) {
	const fewest, perTransition = 2000, 50
	if word, found := l.cache.contradiction(h); found {
		return word, true
	}
	if examples := l.cache.target.Examples; examples != nil {
		for _, word := range examples.All() {
			if l.fails(h, word) {
				return word, true
			}
		}
	}
	h = h.Reachable()
	access, cells := h.AccessWords(), l.Rand.Perm(len(h.Next))
	tests := cmp.Or(l.tests, fewest+perTransition*len(cells))
	var word Word
	for l.cache.Tests = 0; l.cache.Tests < tests; l.cache.Tests++ {
		cell := cells[l.cache.Tests%len(cells)]
		word = append(access.Append(word[:0], int32(cell/h.Width)), int32(cell%h.Width))
		if word = l.appendProbe(word, h); l.fails(h, word) {
			return word, true
		}
	}
	return nil, false
}}

// appendProbe appends the end of an example; or some random steps, and what
// tells the state that they reach from another.
func (l *Lesson) appendProbe(word Word, h *automaton.Table) Word {
	if examples := l.cache.target.Examples; examples != nil && examples.Len() > 0 && l.Rand.IntN(3) == 0 {
		example := examples.At(l.Rand.IntN(examples.Len()))
		return append(word, example[l.Rand.IntN(len(example)+1):]...)
	}
	// Most walks are short, but some must be long enough to find deep states.
	mean := []float64{1, 3, 6, 20}[l.Rand.IntN(4)]
	word = l.appendRandom(word, int(mean*l.Rand.ExpFloat64()))
	reached, _ := h.Run(0, word)
	suffix, _ := l.comparer.Separate(h, reached, h, l.Rand.Int32N(int32(h.States())))
	return append(word, suffix...)
}

func (l *Lesson) fails(h *automaton.Table, word Word) bool {
	l.cache.alive()
	if l.cache.prefixClosed {
		// A test must not rest on the promise, or it could never show that to be false.
		return wrongPrefix(h, word, Word{l.cache.label(word)}) != nil
	}
	return wrongPrefix(h, word, l.cache.answer(nil, word)) != nil
}

func (l *Lesson) appendRandom(word Word, length int) Word {
	for range length {
		word = append(word, l.Rand.Int32N(int32(l.cache.width)))
	}
	return word
}

// wrongPrefix returns a word up to the first output that a hypothesis gets wrong, or nil.
func wrongPrefix(h *automaton.Table, word, answer Word) Word {
	if !h.IsMealy() {
		if _, label := h.Run(0, word); label != answer[0] {
			return append(Word{}, word...)
		}
		return nil
	}
	var state, output int32
	for i, input := range word {
		if state, output = h.Step(state, input); output != answer[i] {
			return append(Word{}, word[:i+1]...)
		}
	}
	return nil
}
