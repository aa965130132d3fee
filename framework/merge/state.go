package merge

import (
	"math/bits"
	"slices"

	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/trace"
)

// An outcome is a symbol or an ending, shifted so that none is negative.
type outcome uint32

const (
	reject outcome = iota
	accept
	firstSymbol
)

func outcomeOf(s trace.Symbol) outcome { return outcome(s - pta.Rejected) }
func (o outcome) symbol() trace.Symbol { return trace.Symbol(o) + pta.Rejected }

type edge struct {
	outcome outcome
	count   uint32
	target  *state // nil for an ending
}

type colour uint8

const (
	white colour = iota // below a blue state
	blue                // the target of a red state, to be merged or promoted
	red                 // a state of the model
)

// A state stands for all the nodes of the prefix tree that were folded into it.
// It starts closed, merely listing them, and is opened into edges when somebody
// looks at it. Most of the tree thus flows straight into red states, unread.
type state struct {
	edges   []edge // in order of outcome
	mask    uint64 // the outcomes below 64 that have an edge
	total   uint32
	pending int32 // while closed, the first of its nodes; see graph.link
	open    bool
	colour  colour

	// The rest is for blue and red states.
	entry   outcome // on the edge from parent
	index   int32   // in the frontier, or among the reds
	parent  *state
	urgency float64
}

// position returns where the edge for o is or belongs. In most alphabets that
// is a matter of counting bits.
func (s *state) position(o outcome) (int, bool) {
	if o < 64 {
		return bits.OnesCount64(s.mask & (1<<o - 1)), s.mask>>o&1 != 0
	}
	return s.search(o)
}

func (s *state) search(o outcome) (int, bool) {
	return slices.BinarySearchFunc(s.edges, o, func(e edge, o outcome) int { return int(e.outcome) - int(o) })
}

func (s *state) count(o outcome) int {
	if i, ok := s.position(o); ok {
		return int(s.edges[i].count)
	}
	return 0
}

// edge returns the edge for an outcome that s is known to have.
func (s *state) edge(o outcome) *edge {
	i, _ := s.position(o)
	return &s.edges[i]
}

func (s *state) insert(i int, e edge) {
	if i == len(s.edges) { // as most are, and this is faster
		s.edges = append(s.edges, e)
	} else {
		s.edges = slices.Insert(s.edges, i, e)
	}
	s.mask |= 1 << e.outcome
}

func (s *state) remove(i int) {
	s.mask &^= 1 << s.edges[i].outcome
	s.edges = slices.Delete(s.edges, i, i+1)
}
