package lstar

import (
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// A node of a discrimination tree is a state, or a suffix that sorts words by their response to it.
type node struct {
	parent   *node
	depth    int
	response int32 // to the parent's suffix

	suffix    word
	children  []*node // none in a leaf
	temporary bool    // the suffix is a raw piece of a counterexample

	state   int32   // of a leaf
	resting []int32 // the probes that have been sifted this far
}

func (n *node) isLeaf() bool { return n.children == nil }

func (n *node) child(response int32) *node {
	for _, c := range n.children {
		if c.response == response {
			return c
		}
	}
	return nil
}

func (n *node) adopt(response int32, c *node) *node {
	c.parent, c.depth, c.response = n, n.depth+1, response
	n.children = append(n.children, c)
	return c
}

func commonAncestor(a, b *node) *node {
	for a != b {
		if a.depth < b.depth {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}

// A sorter keeps a hypothesis in step with a discrimination tree. A probe is the
// word of a transition: its state's access word, and its input. Probe 0 is the
// empty word, and the probe of cell c is c+1.
type sorter struct {
	inquiry
	h      *automaton.Table
	root   *node
	paths  automaton.Paths
	at     []*node // by probe
	access []int32 // by state: the probe that became it

	moving []int32 // probes that may go further
	// asked, if set, hears of each question that sifting asks.
	asked func(question)
}

func newSorter(oracle active.Oracle, job active.Job) *sorter {
	s := &sorter{inquiry: inquiry{Oracle: oracle, Job: job}, root: new(node)}
	s.h, s.paths, s.at = automaton.NewTable(job.Inputs, job.Mealy), automaton.Paths{Parent: []int32{0}, Input: word{0}}, []*node{nil}
	leaf := s.root
	if !job.Mealy {
		leaf = s.root.adopt(s.last(nil), new(node))
	}
	s.promote(0, leaf)
	return s
}

func (s *sorter) probe(state int32, input trace.Symbol) int32 {
	return state*int32(s.Inputs) + input + 1
}

func (s *sorter) accessWord(state int32) word { return s.paths.To(s.access[state]) }

// promote makes a probe the state of a new leaf.
func (s *sorter) promote(probe int32, leaf *node) {
	leaf.state, s.access = int32(len(s.access)), append(s.access, probe)
	if s.settle(probe, leaf); !s.Mealy {
		top := leaf
		for top.parent != s.root {
			top = top.parent
		}
		s.h.Label = append(s.h.Label, top.response)
	}
	for input := range trace.Symbol(s.Inputs) {
		s.moving = append(s.moving, int32(len(s.at)))
		s.paths.Parent, s.paths.Input = append(s.paths.Parent, probe), append(s.paths.Input, input)
		s.at, s.h.Next = append(s.at, s.root), append(s.h.Next, 0)
	}
}

func (s *sorter) settle(probe int32, leaf *node) {
	if s.at[probe] = leaf; probe > 0 {
		s.h.Next[probe-1] = leaf.state
	}
}

// sift moves probes down the tree, a level at a time so that their questions go
// in one batch. A soft sift stops at temporary suffixes, which may yet be replaced.
func (s *sorter) sift(soft bool) {
	var questions []question
	for len(s.moving) > 0 {
		questions = questions[:0]
		for _, probe := range s.moving {
			switch at := s.at[probe]; {
			case at.isLeaf():
				s.settle(probe, at)
				fallthrough
			case soft && at.temporary:
				at.resting = append(at.resting, probe)
			default:
				questions = append(questions, question{probe, at.suffix})
			}
		}
		s.moving = s.moving[:0]
		for i, response := range s.respond(&s.paths, questions) {
			probe := questions[i].node
			if s.asked != nil {
				s.asked(questions[i])
			}
			if next := s.at[probe].child(response); next != nil {
				s.at[probe], s.moving = next, append(s.moving, probe)
			} else {
				s.promote(probe, s.at[probe].adopt(response, new(node)))
			}
		}
	}
	// Sifting has mostly asked these already, as prefixes.
	for s.Mealy && !soft && len(s.h.Output) < len(s.h.Next) {
		s.h.Output = append(s.h.Output, s.last(s.paths.To(int32(len(s.h.Output)+1))))
	}
}

// wake sends the probes that rest at a node on their way from another.
func (s *sorter) wake(n, from *node) {
	for _, probe := range n.resting {
		s.at[probe], s.moving = from, append(s.moving, probe)
	}
	n.resting = nil
}

// split makes a state of the transition at which a counterexample goes wrong.
// It returns the node, once a leaf, that tells the old state from the new.
func (s *sorter) split(counterexample word) *node {
	state, input, suffix := s.breakpoint(s.h, s.accessWord, counterexample)
	probe := s.probe(state, input)
	n := s.at[probe]
	old := s.access[n.state]
	responses := s.respond(&s.paths, []question{{old, suffix}, {probe, suffix}})
	n.suffix, n.resting = suffix, slices.DeleteFunc(n.resting, func(p int32) bool { return p == probe })
	s.at[old] = n.adopt(responses[0], &node{state: n.state})
	s.promote(probe, n.adopt(responses[1], new(node)))
	s.wake(n, n)
	return n
}

// refutes reports whether the hypothesis gets a word's last output wrong.
func (s *sorter) refutes(w word, output int32) bool {
	_, predicted := s.h.Run(0, w)
	return predicted != output
}
