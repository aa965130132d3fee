// Package lstar holds L* and its relatives. Each serves DFAs and Mealy machines.
package lstar

import (
	"slices"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
)

// All lists the learners.
var All = []active.Learner{TTT, LSharp, KearnsVazirani, RivestSchapire, Angluin}

type word = active.Word

func searchParam(usual string) param.Spec {
	return param.String("search", usual, "how a counterexample is searched for the step that goes wrong").OneOf("binary", "linear", "backward")
}

// An inquiry is what every learner needs: the oracle, and answers in a form that compares cheaply.
type inquiry struct {
	active.Oracle
	active.Job
	responses trace.Index

	flat  word
	words []word
}

// batchSymbols bounds the words that are spelt out at a time.
const batchSymbols = 1 << 16

// A question is a word in two parts: the path to a node of a tree, and a suffix.
type question struct {
	node   int32
	suffix word
}

// respond returns a number for what the target says during each question's
// suffix. Equal responses get equal numbers.
func (q *inquiry) respond(paths *automaton.Paths, questions []question) []int32 {
	responses := make([]int32, 0, len(questions))
	for len(responses) < len(questions) {
		q.flat, q.words = q.flat[:0], q.words[:0]
		for _, next := range questions[len(responses):] {
			first := len(q.flat)
			q.flat = append(paths.Append(q.flat, next.node), next.suffix...)
			if q.words = append(q.words, q.flat[first:]); len(q.flat) > batchSymbols {
				break
			}
		}
		for _, answer := range q.Ask(q.words...) {
			response := answer[0]
			if q.Mealy {
				number, _ := q.responses.Add(answer[len(answer)-len(questions[len(responses)].suffix):])
				response = int32(number)
			}
			responses = append(responses, response)
		}
	}
	return responses
}

// last returns the last output of a word.
func (q *inquiry) last(w word) int32 {
	answer := q.Ask(w)[0]
	return answer[len(answer)-1]
}

// breakpoint is the search of Rivest and Schapire (1993). As ever more of a
// counterexample is replaced by the access word of the state that it reaches,
// the target's answer must at some step become the hypothesis's. The transition
// taken there is wrong, and the rest of the word shows it.
func (q *inquiry) breakpoint(h *automaton.Table, access func(state int32) word, counterexample word) (state int32, input trace.Symbol, suffix word) {
	_, predicted := h.Run(0, counterexample)
	// The answer is the target's own at wrong, and is known to be the hypothesis's at right.
	wrong, right := 0, len(counterexample)
	if q.Mealy {
		right--
	}
	for right-wrong > 1 {
		at := (wrong + right) / 2
		switch q.Params.String("search") {
		case "linear":
			at = wrong + 1
		case "backward": // by doubling steps, which asks short words and finds a short suffix
			at = max(at, right-max(len(counterexample)-1-right, 1))
		}
		reached, _ := h.Run(state, counterexample[wrong:at])
		if q.last(slices.Concat(access(reached), counterexample[at:])) == predicted {
			right = at
		} else {
			wrong, state = at, reached
		}
	}
	return state, counterexample[wrong], counterexample[right:]
}
