package automaton

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/flexgo/flexgo/framework/trace"
)

// Abbadingo returns a problem of the kind that Lang, Pearlmutter and Price
// (1998) set. The target is the reachable part of a random binary DFA of 5/4
// times the states, drawn until its depth is 2·log₂(states) - 2. The labelled
// strings are drawn without replacement from all of up to five symbols more.
func Abbadingo(states, strings int, rng *rand.Rand) (*DFA, *trace.Set, error) {
	if states < 4 || states > 4096 {
		return nil, nil, fmt.Errorf("states must be from 4 to 4096, not %d", states)
	}
	depth := int(math.Round(2*math.Log2(float64(states)))) - 2
	available := 1<<(depth+6) - 1
	if strings > available {
		return nil, nil, fmt.Errorf("there are only %d strings to draw for %d states", available, states)
	}
	var target *DFA
	for reached := -1; reached != depth; {
		target = NewDFA(Numerals(2), states*5/4)
		for i := range target.Next {
			target.Next[i], target.Accepting[i/2] = rng.Int32N(int32(len(target.Accepting))), rng.IntN(2) == 1
		}
		target, reached = target.reachablePart()
	}

	set := trace.NewSet(target.Alphabet)
	for drawn := make(map[int]bool); len(drawn) < strings; {
		// The bits after a number's leading 1 are a string, and each string has one number.
		if number := 1 + rng.IntN(available); !drawn[number] {
			drawn[number] = true
			word := make([]trace.Symbol, bits.Len(uint(number))-1)
			for i := range word {
				word[i] = trace.Symbol(number >> i & 1)
			}
			set.Add(word)
		}
	}
	for _, accepted := range target.Verdicts(set) {
		set.Labels = append(set.Labels, map[bool]string{true: "1", false: "0"}[accepted])
	}
	return target, set, nil
}

// reachablePart renumbers a complete DFA breadth first, and returns the depth of its last state.
func (m *DFA) reachablePart() (*DFA, int) {
	part := &DFA{Alphabet: m.Alphabet}
	numbers, order, depths := map[int32]int32{0: 0}, []int32{0}, []int{0}
	for i := 0; i < len(order); i++ {
		part.Accepting = append(part.Accepting, m.Accepting[order[i]])
		for _, target := range m.Row(order[i]) {
			if _, seen := numbers[target]; !seen {
				numbers[target], order, depths = int32(len(order)), append(order, target), append(depths, depths[i]+1)
			}
			part.Next = append(part.Next, numbers[target])
		}
	}
	return part, depths[len(depths)-1]
}
