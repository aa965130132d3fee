package script

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/trace"
)

var modelsFunctions = []function{
	{
		signature: "models.read(path)",
		doc:       "Reads a model file.",
		run: func(c *call) (any, error) {
			var path string
			if err := c.unpack(&path); err != nil {
				return nil, err
			}
			return modelfile.Load(c.reading(path))
		},
	},
	{
		signature: "models.write(model, path)",
		doc:       "Writes a model file. Under --out, a relative path is in that folder.",
		only:      inMain,
		run: func(c *call) (any, error) {
			var model learn.Model
			var path string
			err := c.unpack(&model, &path)
			if err == nil {
				path, err = c.writing(path)
			}
			if err == nil {
				err = modelfile.Save(path, model)
			}
			return nil, err
		},
	},
	{
		signature: "models.pdfa(transitions, ends, start=0)",
		doc:       "Builds a PDFA. Each transition is (state, symbol, target, weight), and ends maps states to the weight of ending there. States may have any names.",
		run:       buildPDFA,
	},
}

func buildPDFA(c *call) (any, error) {
	var transitions []starlark.Value
	var ends *starlark.Dict
	var start starlark.Value = starlark.MakeInt(0)
	if err := c.unpack(&transitions, &ends, &start); err != nil {
		return nil, err
	}
	m := &automaton.PDFA{Alphabet: trace.NewAlphabet()}
	names := trace.NewAlphabet()
	number := func(state starlark.Value) int32 {
		n := names.Add(state.String())
		m.States = append(m.States, make([]automaton.State, names.Len()-len(m.States))...)
		return n
	}
	number(start)
	for i, t := range transitions {
		parts, ok := t.(starlark.Indexable)
		if !ok || parts.Len() != 4 {
			return nil, fmt.Errorf("transition %d is not (state, symbol, target, weight)", i)
		}
		symbol, err := asTrace(starlark.Tuple{parts.Index(1)})
		weight, weightErr := asNumber(parts.Index(3))
		if err = cmp.Or(innermost(err), weightErr); err != nil {
			return nil, fmt.Errorf("transition %d: %w", i, err)
		}
		if weight != 0 {
			from, to := number(parts.Index(0)), number(parts.Index(2))
			m.States[from].Transitions = append(m.States[from].Transitions, automaton.Transition{Symbol: m.Alphabet.Add(symbol[0]), Target: to, Weight: weight})
		}
	}
	for state, value := range ends.Entries() {
		weight, err := asNumber(value)
		if err != nil {
			return nil, fmt.Errorf("ends: %w", err)
		}
		if weight != 0 {
			n := number(state)
			m.States[n].End = weight
		}
	}
	for i := range m.States {
		m.States[i].Sort()
	}
	if err := m.Validate(); err != nil {
		return nil, fmt.Errorf("%w (numbering states in order of appearance, from the start as 0)", err)
	}
	return m, nil
}

func is[T automaton.Machine](m modelValue) bool {
	_, ok := m.Machine.(T)
	return ok
}

func isCommittee(m modelValue) bool { return is[*automaton.PDFA](m) || is[*ensemble.Ensemble](m) }

func committee(m modelValue) *ensemble.Ensemble {
	e, _ := ensemble.Of(m.Machine) // see isCommittee
	return e
}

// method declares a method of the machines of type T.
func method[T automaton.Machine](signature, doc string, run func(c *call, m T) (any, error)) attribute[modelValue] {
	return attribute[modelValue]{has: is[T], function: function{signature: signature, doc: doc, run: func(c *call) (any, error) {
		return run(c, c.receiver.(modelValue).Machine.(T))
	}}}
}

var modelAttributes = attributes[modelValue]{
	field("states", "The number of states; for an ensemble, a list of them.", func(m modelValue) any {
		if is[*ensemble.Ensemble](m) {
			return m.Sizes()
		}
		return m.Sizes()[0]
	}),
	field("params", "The learner's parameters, with the values that tuning chose.", func(m modelValue) any {
		if m.Origin == nil {
			return record{}
		}
		return sortedRecord(m.Origin.Params)
	}),
	field("members", "An ensemble's members, as PDFAs.", func(m modelValue) any { return committee(m).Members }).when(isCommittee),
	field("weights", "An ensemble's weights.", func(m modelValue) any { return committee(m).Weights }).when(isCommittee),
	method("subset(indices)", "Returns the ensemble of some members.", func(c *call, e *ensemble.Ensemble) (any, error) {
		var indices []int
		if err := c.unpack(&indices); err != nil {
			return nil, err
		}
		return e.Subset(indices)
	}),
	method("sample(n, unique=False, seed=None)", "Draws traces from the unsmoothed model. A finite language may hold fewer than n unique ones.",
		func(c *call, m automaton.Distribution) (any, error) {
			var want automaton.Sampling
			var seed *int
			if err := c.unpack(&want.Traces, &want.Unique, &seed); err != nil {
				return nil, err
			}
			if want.Traces < 0 || want.Traces >= trace.MaxSymbols {
				return nil, fmt.Errorf("cannot draw %d traces", want.Traces)
			}
			return m.Mixture().Sample(c.ctx, want, c.rng(seed))
		}),
	method("log_probs(traces)", "Returns the natural logarithm of each trace's probability.", func(c *call, m automaton.Distribution) (any, error) {
		var set *trace.Set
		if err := c.unpack(&set); err != nil {
			return nil, err
		}
		return m.LogProbs(c.ctx, set)
	}),
	method("log_prob(trace)", "Like log_probs, for one trace.", func(c *call, m automaton.Distribution) (any, error) {
		var names []string
		if err := c.unpack(into(&names, asTrace)); err != nil {
			return nil, err
		}
		logProbs, err := m.LogProbs(c.ctx, trace.Of(names))
		if err != nil {
			return nil, err
		}
		return logProbs[0], nil
	}),
	method("accepts(trace)", "Reports whether a DFA accepts a trace.", func(c *call, m *automaton.DFA) (any, error) {
		var names []string
		err := c.unpack(into(&names, asTrace))
		return m.Verdicts(trace.Of(names))[0], err
	}),
}
