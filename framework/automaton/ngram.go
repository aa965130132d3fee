package automaton

import (
	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/trace"
)

// NGram returns the model whose state is the last order-1 symbols. It is
// smoothed by absolute discounting toward the orders below.
func NGram(tree *pta.Tree, order int) *PDFA {
	m := unigram(tree)
	for range order - 1 {
		m = lengthen(tree, m)
	}
	return m
}

// Background returns the model that others are smoothed toward: a trigram
// model, or a bigram model where that would rival the data in size.
func Background(tree *pta.Tree) *PDFA {
	const mostContexts = 2048
	bigram := NGram(tree, 2)
	if firstTransitions(bigram.States)[len(bigram.States)] > mostContexts {
		return bigram
	}
	return lengthen(tree, bigram)
}

func ngramSmoothing(lower *PDFA) Smoothing {
	return Smoothing{Weight: 0.5, Discount: 0.5, Background: lower}
}

func unigram(tree *pta.Tree) *PDFA {
	counts := make([]float64, tree.Alphabet.Len())
	for _, n := range tree.Nodes[1:] {
		if n.Symbol >= 0 {
			counts[n.Symbol] += float64(n.Count)
		}
	}
	only := State{End: float64(tree.Traces())}
	for symbol, count := range counts {
		if count > 0 {
			only.Transitions = append(only.Transitions, Transition{Symbol: trace.Symbol(symbol), Weight: count})
		}
	}
	return &PDFA{Alphabet: tree.Alphabet, States: []State{only}, Smoothing: ngramSmoothing(nil)}
}

// firstTransitions numbers all transitions from 1, and returns each state's first number.
func firstTransitions(states []State) []int32 {
	first := make([]int32, len(states)+1)
	first[0] = 1
	for i, s := range states {
		first[i+1] = first[i] + int32(len(s.Transitions))
	}
	return first
}

// lengthen returns the model of the next order. Apart from the start, its
// states are the transitions of the lower one.
func lengthen(tree *pta.Tree, lower *PDFA) *PDFA {
	first := firstTransitions(lower.States)
	size := int(first[len(lower.States)])
	below := make([]int32, 1, size) // the lower model's state, by state
	for _, s := range lower.States {
		for _, t := range s.Transitions {
			below = append(below, t.Target)
		}
	}
	t := lower.compile()
	numbers := make([]int32, len(t.own)) // by cell of the lower model
	for i, s := range lower.States {
		for j, tr := range s.Transitions {
			numbers[t.cell(int32(i), tr.Symbol)] = first[i] + int32(j)
		}
	}

	states := make([]State, size)
	width := tree.Alphabet.Len()
	counts := newTally(size * width)
	pta.Walk(tree, 0, func(state int32, n pta.Node) int32 {
		if n.Symbol < 0 {
			states[state].End += float64(n.Count)
			return 0
		}
		counts.add(int(state)*width+int(n.Symbol), n.Count)
		return numbers[t.cell(below[state], n.Symbol)]
	})
	for key, count := range counts.inOrder {
		state, symbol := key/width, trace.Symbol(key%width)
		target := numbers[t.cell(below[state], symbol)]
		states[state].Transitions = append(states[state].Transitions, Transition{symbol, target, float64(count)})
	}
	return &PDFA{Alphabet: tree.Alphabet, States: states, Smoothing: ngramSmoothing(lower)}
}
