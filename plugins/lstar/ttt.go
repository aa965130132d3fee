package lstar

import (
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
)

// TTT (Isberner, Howar and Steffen, 2014) replaces each suffix that a
// counterexample gave by one input followed by a suffix it already has. Such
// questions are short, and often the same word as an earlier one.
var TTT = active.Learner{
	Name:   "ttt",
	Help:   "a discrimination tree whose suffixes are kept short",
	Params: param.Specs{searchParam("binary")},
	Learn: func(oracle active.Oracle, job active.Job) {
		t := &ttt{sorter: newSorter(oracle, job)}
		t.asked = func(q question) { t.unchecked = append(t.unchecked, q) }
		for t.sift(false); ; {
			t.reconcile()
			counterexample, answer, found := t.Propose(t.h)
			if !found {
				return
			}
			t.digest(counterexample, answer[len(answer)-1])
		}
	},
}

type ttt struct {
	*sorter
	blocks    []*node // the topmost temporary nodes
	unchecked []question
}

// reconcile checks the hypothesis against the answers that built it. One that
// it contradicts is a counterexample that costs nothing.
func (t *ttt) reconcile() {
	for len(t.unchecked) > 0 {
		var words []word
		for _, q := range t.unchecked[:min(len(t.unchecked), 256)] {
			words = append(words, append(t.paths.To(q.node), q.suffix...))
		}
		t.unchecked = t.unchecked[len(words):]
		outputs := make([]int32, len(words))
		for i, answer := range t.Ask(words...) {
			outputs[i] = answer[len(answer)-1]
		}
		for i, w := range words {
			t.digest(w, outputs[i])
		}
	}
}

func (t *ttt) digest(counterexample word, output int32) {
	for t.refutes(counterexample, output) {
		n := t.split(counterexample)
		if n.temporary = true; n.parent == nil || !n.parent.temporary {
			t.blocks = append(t.blocks, n)
		}
		for t.sift(true); t.shorten(); {
			t.sift(true)
		}
		for _, block := range t.blocks {
			walk(block, func(n *node) {
				if n.temporary {
					t.wake(n, n)
				}
			})
		}
		t.sift(false)
	}
}

func walk(n *node, visit func(*node)) {
	visit(n)
	for _, c := range n.children {
		walk(c, visit)
	}
}

// shorten gives one block a final suffix at its top, and reports whether any could have one.
func (t *ttt) shorten() bool {
	for i, block := range t.blocks {
		var states []int32
		walk(block, func(n *node) {
			if n.isLeaf() {
				states = append(states, n.state)
			}
		})
		if suffix := t.splitter(states); suffix != nil {
			t.blocks = slices.Delete(t.blocks, i, i+1)
			t.rebuild(block, states, suffix)
			return true
		}
	}
	return false
}

// splitter returns the shortest final suffix that tells some of the states apart, or nil.
func (t *ttt) splitter(states []int32) (best word) {
	for input := range trace.Symbol(t.Inputs) {
		var meeting *node
		for _, state := range states {
			if at := t.at[t.probe(state, input)]; meeting == nil {
				meeting = at
			} else {
				meeting = commonAncestor(meeting, at)
			}
		}
		if t.Mealy && t.outputsDiffer(states, input) {
			return word{input}
		}
		if !meeting.isLeaf() && !meeting.temporary && (best == nil || len(meeting.suffix)+1 < len(best)) {
			best = slices.Concat(word{input}, meeting.suffix)
		}
	}
	return best
}

func (t *ttt) outputsDiffer(states []int32, input trace.Symbol) bool {
	output := func(state int32) int32 {
		probe := t.probe(state, input)
		if int(probe) <= len(t.h.Output) {
			return t.h.Output[probe-1]
		}
		return t.last(t.paths.To(probe))
	}
	first := output(states[0])
	return slices.ContainsFunc(states[1:], func(state int32) bool { return output(state) != first })
}

// rebuild puts a final suffix at the top of a block. Below each response goes a
// copy of the block, less the states that respond otherwise.
func (t *ttt) rebuild(block *node, states []int32, suffix word) {
	questions := make([]question, len(states))
	for i, state := range states {
		questions[i] = question{t.access[state], suffix}
	}
	responses := t.respond(&t.paths, questions)
	responseOf := make(map[int32]int32, len(states))
	for i, state := range states {
		responseOf[state] = responses[i]
	}
	walk(block, func(n *node) { t.wake(n, block) })
	old := *block
	block.suffix, block.children, block.temporary = suffix, nil, false
	for _, response := range slices.Compact(slices.Sorted(slices.Values(responses))) {
		part := block.adopt(response, extract(&old, func(state int32) bool { return responseOf[state] == response }))
		walk(part, func(n *node) {
			if n.depth = n.parent.depth + 1; n.isLeaf() {
				t.at[t.access[n.state]] = n
			}
		})
		if part.temporary {
			t.blocks = append(t.blocks, part)
		}
	}
}

// extract copies the part of a tree that is needed to tell the kept states apart, or returns nil if there are none.
func extract(n *node, keep func(state int32) bool) *node {
	if n.isLeaf() {
		if keep(n.state) {
			return &node{state: n.state}
		}
		return nil
	}
	part := &node{suffix: n.suffix, temporary: true}
	for _, c := range n.children {
		if kept := extract(c, keep); kept != nil {
			part.adopt(c.response, kept)
		}
	}
	switch len(part.children) {
	case 0:
		return nil
	case 1:
		return part.children[0]
	}
	return part
}
