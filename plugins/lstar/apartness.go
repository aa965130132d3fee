package lstar

import (
	"cmp"
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/trace"
)

// An observer is an oracle that keeps every answer in a tree.
type observer struct {
	active.Oracle
	active.Observations
	mealy  bool
	pairs  []pair
	inputs word
}

// A pair is two nodes that one word reaches from either side.
type pair struct{ a, b int32 }

func (o *observer) Ask(words ...word) []word {
	answers := o.Oracle.Ask(words...)
	for i, w := range words {
		o.record(w, answers[i])
	}
	return answers
}

func (o *observer) record(w, answer word) {
	node := int32(0)
	for i, input := range w {
		if node = o.Extend(node, input); o.mealy {
			o.Outputs[node] = answer[i]
		}
	}
	if !o.mealy {
		o.Outputs[node] = answer[0]
	}
}

func (o *observer) differ(p pair) bool {
	return o.Outputs[p.a] != o.Outputs[p.b] && o.Outputs[p.a] != active.Unknown && o.Outputs[p.b] != active.Unknown
}

// apart reports whether some word has had different answers after two nodes. The first should have the smaller subtree.
func (o *observer) apart(a, b int32) bool {
	_, found := o.witness(a, b)
	return found
}

// witness returns the node below a at which a shortest such word ends.
func (o *observer) witness(a, b int32) (end int32, found bool) {
	if !o.mealy && o.differ(pair{a, b}) {
		return a, true
	}
	o.pairs = append(o.pairs[:0], pair{a, b})
	for i := 0; i < len(o.pairs); i++ {
		at := o.pairs[i]
		for _, child := range o.Children(at.a) {
			if child == 0 {
				continue
			}
			if next := (pair{child, o.Find(at.b, o.Input[child])}); next.b != 0 {
				if o.differ(next) {
					return child, true
				}
				o.pairs = append(o.pairs, next)
			}
		}
	}
	return 0, false
}

// A suspect is a state's node, or where a word leads from it, and how likely that state is.
type suspect struct {
	node   int32
	weight float64
}

// mostSuspects is how many a query is planned for.
const mostSuspects = 24

// separate asks one query after a node, which sets it apart from one or more of the suspects.
func (o *observer) separate(node int32, suspects []suspect) {
	w := o.To(node)
	if !o.mealy {
		// A DFA says nothing on the way, so there is nothing to adapt to.
		slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.weight, a.weight) })
		end, _ := o.witness(suspects[0].node, suspects[1].node)
		o.Ask(append(w, o.To(end)[len(o.To(suspects[0].node)):]...))
		return
	}
	for {
		input, gain := o.bestInput(suspects, 0)
		if gain == 0 {
			return
		}
		w = append(w, input)
		output := o.Ask(w)[0][len(w)-1]
		suspects = slices.DeleteFunc(o.after(nil, suspects, input), func(s suspect) bool { return o.Outputs[s.node] != output })
	}
}

// after moves the suspects on by an input, drops those that have not had it, and groups the rest by their output.
func (o *observer) after(moved, suspects []suspect, input trace.Symbol) []suspect {
	for _, s := range suspects {
		if child := o.Find(s.node, input); child != 0 {
			moved = append(moved, suspect{child, s.weight})
		}
	}
	slices.SortStableFunc(moved, func(a, b suspect) int { return int(o.Outputs[a.node] - o.Outputs[b.node]) })
	return moved
}

// pairWeight returns the weight of all pairs of suspects.
func pairWeight(suspects []suspect) (pairs float64) {
	sum := 0.0
	for _, s := range suspects {
		pairs, sum = pairs+sum*s.weight, sum+s.weight
	}
	return pairs
}

// bestInput returns the first step of an adaptive distinguishing sequence: the one that separates
// the greatest weight of pairs, later steps counting for less. A gain up to floor may be returned as 0.
func (o *observer) bestInput(suspects []suspect, floor float64) (best trace.Symbol, gain float64) {
	const discount = 0.8
	if len(suspects) < 2 || pairWeight(suspects) <= floor {
		return 0, 0
	}
	type option struct {
		input      trace.Symbol
		now, later float64 // the weight that it separates, and that it leaves together
	}
	options, moved := make([]option, 0, 16), make([]suspect, 0, mostSuspects)
	for _, input := range o.sharedInputs(suspects) {
		if moved = o.after(moved[:0], suspects, input); len(moved) < 2 {
			continue
		}
		next := option{input: input}
		for group := range o.groups(moved) {
			next.later += pairWeight(group)
		}
		if o.Outputs[moved[0].node] != o.Outputs[moved[len(moved)-1].node] {
			next.now = pairWeight(moved) - next.later
		}
		options = append(options, next)
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.now, a.now) })
	for _, next := range options {
		// No more can come of an option than all that it leaves together.
		bound := next.now + discount*next.later
		if bound <= max(gain, floor) {
			continue
		}
		total := next.now
		for group := range o.groups(o.after(moved[:0], suspects, next.input)) {
			if bound -= discount * pairWeight(group); len(group) > 1 {
				_, deeper := o.bestInput(group, max(max(gain, floor)-bound, 0)/discount)
				total, bound = total+discount*deeper, bound+discount*deeper
			}
		}
		if total > gain {
			best, gain = next.input, total
		}
	}
	return best, gain
}

// sharedInputs lists the inputs that two or more of the suspects may have had.
// The list is valid until the next call.
func (o *observer) sharedInputs(suspects []suspect) word {
	inputs, skipped := o.inputs[:0], false
	for _, s := range suspects {
		children := o.Children(s.node)
		if len(children) > 1 && !skipped {
			skipped = true
			continue
		}
		for _, child := range children {
			if child != 0 {
				inputs = append(inputs, o.Input[child])
			}
		}
		if len(children) > 1 && !slices.Contains(children, 0) {
			break
		}
	}
	o.inputs = inputs
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

func (o *observer) groups(sorted []suspect) func(yield func([]suspect) bool) {
	return func(yield func([]suspect) bool) {
		for first, end := 0, 0; first < len(sorted); first = end {
			for end < len(sorted) && o.Outputs[sorted[end].node] == o.Outputs[sorted[first].node] {
				end++
			}
			if !yield(sorted[first:end]) {
				return
			}
		}
	}
}
