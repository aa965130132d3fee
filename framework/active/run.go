package active

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/seed"
)

// BlackBoxStates is the default of [Options.MaxStates] for a target that is no model.
const BlackBoxStates = 1000

// Options steer a run. The zero value is the default for everything.
type Options struct {
	// Teacher is [Shortest] for a model, and otherwise [Test].
	Teacher Teacher
	// Budget, if positive, bounds resets plus symbols.
	Budget int
	// MaxStates ends a run whose hypothesis outgrows it.
	MaxStates int
	// Tests is how many the [Test] teacher runs on a hypothesis; 0 lets it decide.
	Tests int
	// PrefixClosed promises that every prefix of an accepted word is accepted, which saves queries.
	PrefixClosed bool
	Params       param.Values
	Seed         uint64
}

// A Stop is why a run ended.
type Stop string

// The reasons for ending.
const (
	Exact  Stop = "exact"  // the model is equivalent to the target
	Tested Stop = "tested" // the teacher found no counterexample, though there may be one
	Budget Stop = "budget" // the model is the last hypothesis, as it is for those below
	States Stop = "states"
	Failed Stop = "failed"
)

// An Outcome is how a run ended.
type Outcome struct {
	Counts
	Stopped Stop
	// Hypothesis is the last one, or nil if there was none.
	Hypothesis *automaton.Table
}

// A Result is an outcome with its hypothesis made minimal and named.
type Result struct {
	Counts
	Stopped Stop
	Model   automaton.Deterministic // nil if there was no hypothesis
}

// Run learns a target. Even with an error, the result has the last hypothesis.
func Run(ctx context.Context, target Target, learner Learner, opts Options) (Result, error) {
	opts, err := opts.resolve(target, learner)
	if err != nil {
		return Result{}, err
	}
	var outcome Outcome
	if _, builtIn := TeacherNamed(opts.Teacher.Name); builtIn && target.Model != nil && learner.Nearby != nil {
		outcome, err = learner.Nearby(ctx, target.Model, opts)
	} else {
		outcome, err = Conduct(ctx, target, learner, opts)
	}
	result := Result{Counts: outcome.Counts, Stopped: cmp.Or(outcome.Stopped, Failed)}
	if h := outcome.Hypothesis; h != nil && h.IsMealy() && (slices.Min(h.Output) < 0 || int(slices.Max(h.Output)) >= target.Outputs.Len()) {
		return result, cmp.Or(err, fmt.Errorf("%s proposed an output that the target never gave", learner.Name))
	}
	if outcome.Hypothesis != nil {
		result.Model = outcome.Hypothesis.Minimal().Named(target.Inputs, target.Outputs)
	} else if err == nil {
		err = errors.New("the budget ran out before there was any hypothesis")
	}
	return result, err
}

func (opts Options) resolve(target Target, learner Learner) (_ Options, err error) {
	if opts.Params, err = learner.Params.Resolve(opts.Params); err != nil {
		return opts, fmt.Errorf("%s: %w", learner.Name, err)
	}
	if opts.Teacher.Refute == nil {
		opts.Teacher = map[bool]Teacher{true: Shortest, false: Test}[target.Model != nil]
	}
	if target.Model == nil {
		opts.MaxStates = cmp.Or(opts.MaxStates, BlackBoxStates)
	}
	switch {
	case target.Inputs.Len() == 0:
		err = errors.New("the target has no inputs")
	case opts.Teacher.NeedsModel && target.Model == nil:
		err = fmt.Errorf("the teacher %s needs the target's model; use the teacher test", opts.Teacher.Name)
	case opts.PrefixClosed && target.System != nil:
		err = errors.New("prefix_closed is for DFAs; a Mealy machine's prefixes are free already")
	}
	return opts, err
}

// ErrInvalidWord is a learner's fault.
var ErrInvalidWord = errors.New("asked a word that is not made of the inputs")

var errStates = errors.New("too many states")

// Conduct is the part of [Run] that [Learner.Nearby] stands in for. Its options must be resolved.
func Conduct(ctx context.Context, target Target, learner Learner, opts Options) (Outcome, error) {
	c := &cache{tree: newTree(target.Inputs.Len()), ctx: ctx, target: target, budget: opts.Budget, prefixClosed: opts.PrefixClosed, at: unknown}
	o := &oracle{cache: c, opts: opts, lesson: Lesson{Model: target.Model, Rand: seed.Rand(opts.Seed), cache: c, tests: opts.Tests}}
	err := Guard(func() {
		learner.Learn(o, Job{Context: ctx, Inputs: target.Inputs.Len(), Mealy: target.System != nil, Params: opts.Params})
	})
	outcome := Outcome{Counts: c.Counts, Stopped: Failed, Hypothesis: o.last}
	switch {
	case err == errBudget:
		outcome.Stopped, err = Budget, nil
	case err == errStates:
		outcome.Stopped, err = States, fmt.Errorf("the hypothesis has grown past %d states, so the target may not be regular; if it is, raise max_states", opts.MaxStates)
	case err != nil:
	case !o.accepted:
		err = fmt.Errorf("%s gave up before a hypothesis was accepted", learner.Name)
	case opts.Teacher.Exact:
		outcome.Stopped = Exact
	default:
		outcome.Stopped = Tested
	}
	return outcome, err
}

// oracle is the [Oracle] that has the target at hand.
type oracle struct {
	*cache
	opts     Options
	lesson   Lesson
	last     *automaton.Table
	accepted bool

	flat    Word
	answers []Word
}

func (o *oracle) Ask(words ...Word) []Word {
	o.alive()
	o.flat, o.answers = o.flat[:0], o.answers[:0]
	for _, word := range words {
		if slices.ContainsFunc(word, func(input int32) bool { return input < 0 || int(input) >= o.width }) {
			Halt(ErrInvalidWord)
		}
		first := len(o.flat)
		o.flat = o.answer(o.flat, word)
		o.answers = append(o.answers, o.flat[first:len(o.flat):len(o.flat)])
	}
	return o.answers
}

func (o *oracle) Propose(h *automaton.Table) (Word, Word, bool) {
	o.alive()
	if h.Width != o.width || h.IsMealy() != (o.target.System != nil) || !h.Complete() {
		Halt(automaton.ErrIncomplete)
	}
	o.keep(h)
	if o.opts.MaxStates > 0 && h.States() > o.opts.MaxStates {
		Halt(errStates)
	}
	word, found := o.opts.Teacher.Refute(&o.lesson, o.last)
	if !found {
		if o.accepted = true; o.target.Model == nil {
			const repeats = 50
			o.audit(repeats, o.lesson.Rand)
		}
		return nil, nil, false
	}
	o.Counterexamples++
	answer := o.answerRefutation(word)
	counterexample := wrongPrefix(h, word, answer)
	switch {
	case counterexample == nil && o.prefixClosed:
		Halt(fmt.Errorf("the target is not prefix-closed, if %s is a true counterexample", o.spell(word)))
	case counterexample == nil:
		Halt(fmt.Errorf("the teacher %s gave a false counterexample: the hypothesis is right about %s", o.opts.Teacher.Name, o.spell(word)))
	}
	return counterexample, slices.Clone(answer[:min(len(answer), max(len(counterexample), 1))]), true
}

// answerRefutation returns the answer to a teacher's word. A teacher that has
// a DFA's model knows the label already, so that costs no query.
func (o *oracle) answerRefutation(word Word) Word {
	if model := o.target.Model; model != nil && !model.IsMealy() && o.opts.Teacher.NeedsModel && !o.prefixClosed {
		node := int32(0)
		for _, input := range word {
			node = o.grow(node, input)
		}
		_, o.outputs[node] = model.Run(0, word)
	}
	return o.answer(nil, word)
}

// keep copies a hypothesis, which its learner will go on to change.
func (o *oracle) keep(h *automaton.Table) {
	if o.last == nil {
		o.last = h.Clone()
		return
	}
	o.last.Next = append(o.last.Next[:0], h.Next...)
	o.last.Label = append(o.last.Label[:0], h.Label...)
	o.last.Output = append(o.last.Output[:0], h.Output...)
}
