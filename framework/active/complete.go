package active

import (
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// W is the method of Chow and Vasilevskii. A hypothesis that passes it is right,
// unless the target has more than [Options.ExtraStates] states beyond it.
var W = Teacher{Name: "w", Complete: true, Refute: func(l *Lesson, h *automaton.Table) (Word, bool) { return l.complete(h, false) }}

// Wp (Fujiwara et al., 1991) promises as much as [W], with fewer tests.
var Wp = Teacher{Name: "wp", Complete: true, Refute: func(l *Lesson, h *automaton.Table) (Word, bool) { return l.complete(h, true) }}

// complete tries every state, then every middle of up to one more input than there are extra states, then
// suffixes. If partial, the longest middles get only the suffixes of the state that they reach.
func (l *Lesson) complete(h *automaton.Table, partial bool) (Word, bool) {
	if word, found := l.contradiction(h); found {
		return word, true
	}
	h = h.Minimal()
	access, identifiers := h.AccessWords(), newIdentifiers(h)
	all := []Word{{}}
	var distinct trace.Index
	distinct.Add(nil)
	for state := range int32(h.States()) {
		for _, word := range identifiers.of(state) {
			if _, isNew := distinct.Add(word); isNew {
				all = append(all, word)
			}
		}
	}
	var tests []Word
	for _, middle := range allWords(h.Width, l.opts.ExtraStates+1) {
		for state := range int32(h.States()) {
			prefix, suffixes := append(access.To(state), middle...), all
			if reached, _ := h.Run(state, middle); partial && len(middle) > l.opts.ExtraStates {
				suffixes = append(identifiers.of(reached), Word{})
			}
			// Longest first, since a Mealy machine's answer to a word covers its prefixes.
			for _, suffix := range slices.Backward(suffixes) {
				tests = append(tests, slices.Concat(prefix, suffix))
			}
		}
		if failed := l.firstFailure(h, tests); failed >= 0 {
			return l.upToFault(h, tests[failed]), true
		}
		tests = tests[:0]
	}
	return nil, false
}
