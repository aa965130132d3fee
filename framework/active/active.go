// Package active learns a machine by questioning a target.
//
// [Run] owns the [Target], the cache and the counters. A [Learner] sees only an
// [Oracle], and a [Teacher] looks for words on which its hypotheses are wrong.
// Each is written once, for DFAs and Mealy machines alike.
package active

import (
	"context"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/param"
)

// A Word is a sequence of inputs, or of outputs.
type Word = automaton.Word

// A Learner is an algorithm of active learning.
type Learner struct {
	Name   string
	Help   string // one line
	Params param.Specs
	// Learn asks and proposes until the oracle accepts a hypothesis.
	Learn func(oracle Oracle, job Job)

	// Nearby, if set, does all of [Run] where Learn itself runs. Targets that are
	// models go that way, which saves a remote learner its round trips.
	Nearby func(ctx context.Context, target *automaton.Table, opts Options) (Outcome, error)
}

// A Job tells a learner what it is to learn.
type Job struct {
	// Context ends with the run. A learner that keeps asking need not watch it.
	Context context.Context
	Inputs  int // they are numbered from 0
	Mealy   bool
	Params  param.Values
}

// An Oracle answers a learner. If the run must end, its methods do not return,
// so a learner has no errors to handle.
type Oracle interface {
	// Ask returns an answer for each word: a Mealy machine's outputs, one for each
	// input, or a DFA's one label. Repeats are free, and a word that extends the
	// last one asked continues it without a reset, so a query can adapt to its
	// outputs. The answers are valid until the next call.
	Ask(words ...Word) []Word
	// Propose returns a word whose last output the hypothesis gets wrong, and its
	// answer; or found is false, and learning is over.
	Propose(hypothesis *automaton.Table) (counterexample, answer Word, found bool)
}

// halt carries the reason for ending a run up through the learner.
type halt struct{ cause error }

// Halt ends the call of [Guard] that it is in. Oracles use it.
func Halt(cause error) { panic(halt{cause}) }

// Guard calls a learner, and returns the cause if an oracle halts it.
func Guard(learn func()) (cause error) {
	defer func() {
		if r := recover(); r != nil {
			h, ok := r.(halt)
			if !ok {
				panic(r)
			}
			cause = h.cause
		}
	}()
	learn()
	return nil
}
