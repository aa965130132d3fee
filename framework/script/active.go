package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/trace"
)

var activeFunctions = []function{{
	signature: "active.learn(target, algorithm=None, teacher=None, inputs=None, examples=None, seed=None, **settings)",
	doc: "Learns by asking. The target is a model, or a function that says whether it accepts a tuple of the inputs. Examples are typical traces for the teacher test to try. " +
		"The teacher is a name, or a function from a hypothesis to a counterexample or None. The settings are those of the probe section and the algorithm's parameters. " +
		"Returns a dict of model, states, queries, resets, symbols, counterexamples, tests and stopped.",
	run: learnActively,
}}

func learnActively(c *call) (any, error) {
	var subject, teacher starlark.Value
	var algorithm string
	var inputs []string
	var examples *trace.Set
	var seed *int
	if err := c.unpack(&subject, &algorithm, &teacher, into(&inputs, asTrace), &examples, &seed); err != nil {
		return nil, err
	}
	if algorithm != "" {
		c.settings["algorithm"] = algorithm
	}
	ownTeacher, _ := teacher.(starlark.Callable)
	if teacher != nil && ownTeacher == nil {
		c.settings["teacher"] = toNative(teacher)
	}
	probing, err := c.Probing(c.settings, c.draw(seed))
	if err != nil {
		return nil, err
	}

	var target active.Target
	switch s := subject.(type) {
	case modelValue:
		if target, err = probing.TargetOf(c.ctx, s.Machine); inputs != nil {
			err = errors.New("a model has its own inputs")
		}
	case starlark.Callable:
		if target = c.targetOf(s, trace.NewAlphabet(inputs...)); len(inputs) == 0 {
			err = errors.New("a function needs its inputs listed")
		}
	default:
		err = fmt.Errorf("target: got %s, want a model or a function", subject.Type())
	}
	if err != nil {
		return nil, err
	}
	if examples != nil {
		if target.Examples, err = examples.Over(target.Inputs); err != nil {
			return nil, fmt.Errorf("examples: %w", err)
		}
	}
	if ownTeacher != nil {
		probing.Options.Teacher = c.teacherOf(ownTeacher, target)
	}

	model, r, err := probing.Run(c.ctx, target)
	if err != nil {
		return nil, c.keepHypothesis(model, err)
	}
	return record{
		"model", model, "states", model.Sizes()[0], "queries", r.Queries, "resets", r.Resets, "symbols", r.Symbols,
		"counterexamples", r.Counterexamples, "tests", r.Tests, "stopped", string(r.Stopped),
	}, nil
}

// keepHypothesis saves what a failed run had learned, since a script cannot catch the error.
func (c *call) keepHypothesis(model learn.Model, cause error) error {
	if model.Machine == nil || c.ctx.Err() != nil {
		return cause
	}
	file, err := os.CreateTemp(c.Report.Dir, "last-hypothesis-*.dot")
	if err != nil || cmp.Or(file.Close(), modelfile.Save(file.Name(), model)) != nil {
		return cause
	}
	return fmt.Errorf("%w\n  the last hypothesis is in %s", cause, file.Name())
}

func (c *call) targetOf(fn starlark.Callable, inputs *trace.Alphabet) active.Target {
	return active.Target{Inputs: inputs, Accepts: func(_ context.Context, word active.Word) (bool, error) {
		answer, err := starlark.Call(c.thread, fn, starlark.Tuple{spelled(inputs, word)}, nil)
		if err != nil {
			return false, errors.New(describe(err).Error())
		}
		accepted, err := as[starlark.Bool](answer, "True or False")
		return bool(accepted), err
	}}
}

func (c *call) teacherOf(fn starlark.Callable, target active.Target) active.Teacher {
	return active.Teacher{Name: fn.Name() + "()", Refute: func(_ *active.Lesson, h *automaton.Table) (word active.Word, found bool) {
		answer, err := starlark.Call(c.thread, fn, starlark.Tuple{toValue(h.Clone().Named(target.Inputs, target.Outputs))}, nil)
		if err != nil {
			active.Halt(errors.New(describe(err).Error()))
		}
		if answer == starlark.None {
			return nil, false
		}
		set, err := asTraces(starlark.Tuple{answer})
		if err == nil {
			set, err = set.Over(target.Inputs)
		}
		if err != nil {
			active.Halt(fmt.Errorf("the teacher's counterexample: %w", err))
		}
		return set.At(0), true
	}}
}
