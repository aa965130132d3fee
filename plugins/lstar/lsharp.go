package lstar

import (
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
)

// LSharp is L# (Vaandrager, Garhewal, Rot and Wißmann, 2022). It has no table,
// only the tree of all answers. Its states are nodes that are pairwise apart,
// and each transition leads to the one state that its node is not apart from.
var LSharp = active.Learner{
	Name:   "lsharp",
	Help:   "L#: tell states apart in the tree of all answers, with adaptive queries",
	Params: param.Specs{searchParam("backward")},
	Learn: func(oracle active.Oracle, job active.Job) {
		tree := &observer{Oracle: oracle, Observations: active.NewObservations(job.Inputs), mealy: job.Mealy}
		l := &lsharp{inquiry: inquiry{Oracle: tree, Job: job}, tree: tree, h: automaton.NewTable(job.Inputs, job.Mealy), habits: map[step]*habit{}}
		for l.promote(0); ; {
			l.stabilize()
			counterexample, answer, found := l.Propose(l.h)
			if !found {
				return
			}
			tree.record(counterexample, answer)
			l.digest(counterexample, answer[len(answer)-1])
		}
	},
}

type lsharp struct {
	inquiry
	tree  *observer
	h     *automaton.Table
	basis []int32 // by state: its node

	// By cell: the states before this one have been ruled out, all but the target. It is -1 if the transition leads to a state's own node.
	ruledOut []int32
	pending  []int // the cells to identify
	splits   []int32
	habits   map[step]*habit
	reviewed int // the size of the tree at the last full review
	scratch  []int32
}

type step struct{ input, output int32 }

// A habit counts where the transitions with one input and output lead: to each state, or back to their own.
type habit struct {
	to    map[int32]int
	loops int
}

func (h *habit) count(source, target int32, change int) {
	if source == target {
		h.loops += change
	} else if h.to[target] += change; h.to[target] == 0 {
		delete(h.to, target)
	}
}

// large is the size of tree from which thoroughness would take more time than it saves queries.
const large = 100_000

func (l *lsharp) access(state int32) word { return l.tree.To(l.basis[state]) }

func (l *lsharp) promote(node int32) int32 {
	if l.basis = append(l.basis, node); !l.Mealy {
		l.h.Label = append(l.h.Label, l.last(l.tree.To(node)))
	}
	for range l.Inputs {
		l.pending = append(l.pending, len(l.h.Next))
		if l.h.Next, l.ruledOut = append(l.h.Next, automaton.Missing), append(l.ruledOut, 0); l.Mealy {
			l.h.Output = append(l.h.Output, 0)
		}
	}
	return int32(len(l.basis) - 1)
}

// settle identifies transitions until each has one target. It then compares the others with any new states.
func (l *lsharp) settle() {
	for len(l.pending) > 0 {
		for i := 0; i < len(l.pending); i++ {
			l.identify(l.pending[i])
		}
		l.pending = l.pending[:0]
		split := make([]bool, len(l.basis))
		for _, state := range l.splits {
			split[state] = true
		}
		for cell, target := range l.h.Next {
			if (split[target] || l.tree.Len() < large) && l.ruledOut[cell] >= 0 && int(l.ruledOut[cell]) < len(l.basis) {
				l.pending = append(l.pending, cell)
			}
		}
		l.splits = l.splits[:0]
	}
}

// stabilize refines the hypothesis until it agrees with the tree.
func (l *lsharp) stabilize() {
	for l.settle(); l.tree.Len() < large || l.tree.Len() > l.reviewed+l.reviewed/4; l.settle() {
		l.reviewed = l.tree.Len()
		for cell, target := range l.h.Next {
			if l.ruledOut[cell] >= 0 && l.tree.apart(l.nodeOf(cell), l.basis[target]) {
				l.pending = append(l.pending, cell)
			}
		}
		if len(l.pending) == 0 {
			node, found := l.tree.Contradiction(l.h)
			if !found {
				return
			}
			l.digest(l.tree.To(node), l.tree.Outputs[node])
		}
	}
}

func (l *lsharp) digest(counterexample word, output int32) {
	for _, predicted := l.h.Run(0, counterexample); predicted != output; _, predicted = l.h.Run(0, counterexample) {
		state, input, suffix := l.breakpoint(l.h, l.access, counterexample)
		cell := int(state)*l.Inputs + int(input)
		l.Ask(slices.Concat(l.access(state), word{input}, suffix), slices.Concat(l.access(l.h.Next[cell]), suffix))
		l.pending = append(l.pending, cell)
		l.settle()
	}
}

func (l *lsharp) nodeOf(cell int) int32 {
	return l.tree.Extend(l.basis[cell/l.Inputs], trace.Symbol(cell%l.Inputs))
}

// identify asks until a transition's node is apart from all states but one, or from all.
func (l *lsharp) identify(cell int) {
	if l.ruledOut[cell] < 0 {
		return
	}
	source, node, before := int32(cell/l.Inputs), l.nodeOf(cell), l.h.Next[cell]
	if l.tree.Outputs[node] == active.Unknown {
		l.Ask(l.tree.To(node))
	}
	taken := step{l.tree.Input[node], l.tree.Outputs[node]}
	usual := l.habits[taken]
	if usual == nil {
		usual = &habit{to: map[int32]int{}}
		l.habits[taken] = usual
	}
	candidates := l.scratch[:0]
	if before != automaton.Missing {
		candidates = append(candidates, before)
		usual.count(source, before, -1)
	}
	for state := l.ruledOut[cell]; int(state) < len(l.basis); state++ {
		candidates = append(candidates, state)
	}
	l.scratch = candidates
	similar := before
	for {
		if len(candidates) > 0 && before == automaton.Missing {
			similar = candidates[0]
		}
		if candidates = slices.DeleteFunc(candidates, func(state int32) bool { return l.tree.apart(node, l.basis[state]) }); len(candidates) < 2 {
			break
		}
		l.tree.separate(node, l.likeliest(candidates, source, usual))
	}
	if l.Mealy {
		l.h.Output[cell] = l.tree.Outputs[node]
	}
	if len(candidates) == 0 {
		l.ruledOut[cell], l.splits = -1, append(l.splits, max(similar, 0))
		target := l.promote(node)
		l.h.Next[cell] = target
	} else {
		l.h.Next[cell], l.ruledOut[cell] = candidates[0], int32(len(l.basis))
	}
	usual.count(source, l.h.Next[cell], 1)
}

// likeliest weighs the candidates by where such transitions have led, and keeps few enough to plan for.
func (l *lsharp) likeliest(candidates []int32, source int32, usual *habit) []suspect {
	const unseen = 0.3
	suspects := make([]suspect, 0, mostSuspects)
	for _, state := range candidates {
		times := usual.loops
		if state != source {
			times = usual.to[state]
		}
		next, at := suspect{l.basis[state], unseen + float64(times)}, len(suspects)
		for len(candidates) > mostSuspects && at > 0 && suspects[at-1].weight < next.weight {
			at--
		}
		if at < mostSuspects {
			suspects = slices.Insert(suspects[:min(len(suspects), mostSuspects-1)], at, next)
		}
	}
	return suspects
}
