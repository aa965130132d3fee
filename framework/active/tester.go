package active

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/task"
	"github.com/flexgo/flexgo/framework/trace"
)

// Test needs no model. It mixes several ways of making tests, and shifts its
// effort to those that have found counterexamples for least.
var Test = Teacher{Name: "test", Refute: func(l *Lesson, h *automaton.Table) (Word, bool) {
	if word, found := l.contradiction(h); found {
		return word, true
	}
	if examples := l.cache.target.Examples; examples != nil {
		for _, word := range examples.All() {
			if l.fails(h, word) {
				return word, true
			}
		}
	}
	if l.tester == nil {
		l.tester = &tester{Rand: l.Rand, examples: l.cache.target.Examples, records: make([]record, len(strategies))}
	}
	return l.tester.refute(l, h)
}}

// patience is the effort, in resets plus symbols, after which a hypothesis that has
// passed every test is accepted. Larger machines hide states better, and one
// that has been hard to learn so far may be hiding more.
func patience(h *automaton.Table, effortSoFar int) int {
	const least, perTransitionAndState, most = 20_000, 100, 6_000_000
	bySize := least + perTransitionAndState*len(h.Next)*h.States()
	return max(min(max(bySize, 4*effortSoFar), most), perTransitionAndState*len(h.Next))
}

// A record is what a strategy has cost and found.
type record struct{ effort, finds float64 }

func (t *tester) refute(l *Lesson, h *automaton.Table) (Word, bool) {
	t.prepare(h)
	const steps = 100
	meter := task.Begin(l.cache.ctx, fmt.Sprintf("testing %d states", h.States()), steps)
	defer meter.Done()
	limit, batch := patience(h, t.effort), 1+4*max(len(l.cache.target.Systems)-1, 0)
	words, authors := make([]Word, batch), make([]int, batch)
	for effort, shown := 0, 0; l.opts.Tests == 0 && effort < limit || l.cache.Tests < l.opts.Tests; {
		cost, news := 0, l.cache.news
		for i := range words {
			authors[i] = t.choose()
			t.word, t.state = words[i][:0], 0
			strategies[authors[i]](t)
			words[i] = t.word
			t.records[authors[i]].effort += float64(1 + len(t.word))
			cost += 1 + len(t.word)
		}
		failed := l.firstFailure(h, words)
		// A test that the cache answered shows nothing new. It counts a little, so that testing always ends.
		if l.cache.news == news {
			cost = 1 + cost/16
		}
		if effort += cost; failed >= 0 {
			t.effort += effort
			t.reward(authors[failed], float64(effort))
			return l.upToFault(h, words[failed]), true
		}
		for ; shown < steps*min(effort, limit)/limit; shown++ {
			meter.Step()
		}
	}
	return nil, false
}

// choose returns the strategy that is furthest below its share of the effort.
func (t *tester) choose() (best int) {
	load := func(i int) float64 {
		return (1 + t.records[i].effort) / (1 + t.records[i].finds)
	}
	for i := range strategies {
		if load(i) < load(best) {
			best = i
		}
	}
	return best
}

// reward credits a find by how hard it was, since any strategy finds the easy ones.
func (t *tester) reward(author int, effort float64) {
	hardness := effort / float64(t.effort)
	for i := range t.records {
		t.records[i].finds *= 1 - hardness/2
	}
	t.records[author].finds += 2 * hardness
}

// A tester writes tests for one hypothesis at a time, and remembers what has worked.
type tester struct {
	*rand.Rand
	examples *trace.Set
	records  []record
	effort   int // on hypotheses that were refuted

	h           *automaton.Table
	access      automaton.Paths
	identifiers *identifiers
	sink        []bool
	live        []int32 // the states that can be reached, and are not sinks
	turns       []int   // transitions, in the order of their turns

	word  Word // being written
	state int32
}

func (t *tester) prepare(h *automaton.Table) {
	t.h, t.access, t.identifiers = h, h.AccessWords(), newIdentifiers(h)
	t.sink, t.live, t.turns = make([]bool, h.States()), t.live[:0], nil
	for state := range int32(h.States()) {
		leaves := slices.ContainsFunc(h.Next[int(state)*h.Width:][:h.Width], func(next int32) bool { return next != state })
		if t.sink[state] = !leaves && state != 0; !t.sink[state] && t.access.Parent[state] != automaton.Missing {
			t.live = append(t.live, state)
		}
	}
	for i := range t.records {
		t.records[i].effort = 0
	}
}
