package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/trace"
)

// mostBackgrounds bounds how deep scoring recurses.
const mostBackgrounds = 1 << 16

type decoder struct {
	alphabet    *trace.Alphabet
	outputs     []string
	backgrounds []*automaton.PDFA
	memories    []*automaton.Memory
}

func (doc *document) machine() (automaton.Machine, error) {
	d := decoder{alphabet: trace.NewAlphabet(doc.Alphabet...), outputs: doc.Outputs}
	if d.alphabet.Len() != len(doc.Alphabet) {
		return nil, errors.New("the alphabet lists a symbol twice")
	}
	if err := d.shared(doc); err != nil {
		return nil, err
	}
	switch doc.Kind {
	case "pdfa":
		return d.pdfa(doc.part)
	case "pfa":
		states, err := d.states(doc.States)
		return &automaton.PFA{Alphabet: d.alphabet, States: states}, err
	case "dfa", "mealy":
		return d.deterministic(doc.States, doc.Kind == "mealy", strconv.Itoa)
	case "ensemble":
		return d.ensemble(doc.Members)
	case "detector":
		detector := cmp.Or(doc.Detector, new(anomaly.Detector))
		var err error
		detector.Ensemble, err = d.ensemble(doc.Members)
		return detector, err
	}
	return nil, fmt.Errorf("unknown kind of model %.40q", doc.Kind)
}

func (d *decoder) shared(doc *document) error {
	if len(doc.Backgrounds) > mostBackgrounds {
		return fmt.Errorf("the model has more than %d backgrounds", mostBackgrounds)
	}
	for i, p := range doc.Memories {
		states, err := d.states(p.States)
		memory := &automaton.Memory{States: states, Weight: valueOr(p.Weight, 0)}
		if err == nil {
			err = memory.Validate(d.alphabet)
		}
		if err != nil {
			return fmt.Errorf("memory %d: %w", i, err)
		}
		d.memories = append(d.memories, memory)
	}
	for i, p := range doc.Backgrounds {
		m, err := d.pdfa(p)
		if err == nil {
			err = m.Validate()
		}
		if err != nil {
			return fmt.Errorf("background %d: %w", i, err)
		}
		d.backgrounds = append(d.backgrounds, m)
	}
	return nil
}

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func (d *decoder) ensemble(members []part) (*ensemble.Ensemble, error) {
	e := new(ensemble.Ensemble)
	for i, p := range members {
		m, err := d.pdfa(p)
		if err != nil {
			return nil, fmt.Errorf("member %d: %w", i, err)
		}
		e.Members, e.Weights = append(e.Members, m), append(e.Weights, valueOr(p.Weight, 1))
	}
	return e, nil
}

func (d *decoder) pdfa(p part) (m *automaton.PDFA, err error) {
	m = &automaton.PDFA{Alphabet: d.alphabet}
	if m.States, err = d.states(p.States); err != nil || p.Smoothing == nil {
		return m, err
	}
	m.Smoothing = automaton.Smoothing{Weight: p.Smoothing.Weight, Discount: p.Smoothing.Discount}
	if m.Smoothing.Background, err = refer("background", d.backgrounds, p.Smoothing.Background); err == nil {
		m.Smoothing.Memory, err = refer("memory", d.memories, p.Smoothing.Memory)
	}
	return m, err
}

func refer[T any](what string, list []*T, index *int) (*T, error) {
	if index == nil {
		return nil, nil
	}
	if *index < 0 || *index >= len(list) {
		return nil, fmt.Errorf("the smoothing refers to %s %d, which does not exist", what, *index)
	}
	return list[*index], nil
}

func (d *decoder) symbol(state int, name string) (trace.Symbol, error) {
	symbol, ok := d.alphabet.Find(name)
	if !ok {
		return 0, fmt.Errorf("state %d has a transition on %.40q, which is not in the alphabet", state, name)
	}
	return symbol, nil
}

func (d *decoder) states(encoded []state) ([]automaton.State, error) {
	states := make([]automaton.State, len(encoded))
	for i, in := range encoded {
		if len(in.To) != len(in.On) || len(in.Weights) != len(in.On) {
			return nil, fmt.Errorf("state %d: on, to and weights differ in length", i)
		}
		s := automaton.State{End: in.End, Transitions: make([]automaton.Transition, len(in.On))}
		for j, name := range in.On {
			symbol, err := d.symbol(i, name)
			if err != nil {
				return nil, err
			}
			s.Transitions[j] = automaton.Transition{Symbol: symbol, Target: in.To[j], Weight: in.Weights[j]}
		}
		if total := valueOr(in.Total, 1); math.Abs(s.Total()-total) > 1e-6*total {
			return nil, fmt.Errorf("the probabilities of state %d total %.6g instead of 1", i, s.Total()/total)
		}
		s.Sort()
		states[i] = s
	}
	return states, nil
}

// deterministic builds a DFA or a Mealy machine, whose states messages call by name.
func (d *decoder) deterministic(encoded []state, isMealy bool, name func(state int) string) (automaton.Machine, error) {
	width := d.alphabet.Len()
	if len(encoded)*width > automaton.MaxPairs {
		return nil, fmt.Errorf("the machine exceeds the limit of %d state-symbol pairs", automaton.MaxPairs)
	}
	dfa := automaton.NewDFA(d.alphabet, len(encoded))
	mealy := &automaton.Mealy{Inputs: d.alphabet, Outputs: trace.NewAlphabet(d.outputs...), Next: dfa.Next, Output: make([]int32, len(dfa.Next))}
	for i, in := range encoded {
		if len(in.To) != len(in.On) || isMealy && len(in.Outputs) != len(in.On) {
			return nil, fmt.Errorf("state %s: its lists differ in length", name(i))
		}
		dfa.Accepting[i] = valueOr(in.Accepting, false)
		for j, on := range in.On {
			symbol, err := d.symbol(i, on)
			if err != nil {
				return nil, err
			}
			cell, output := i*width+int(symbol), int32(0)
			if isMealy {
				output = mealy.Outputs.Add(in.Outputs[j])
			}
			if dfa.Next[cell] != automaton.Missing && (dfa.Next[cell] != in.To[j] || mealy.Output[cell] != output) {
				return nil, fmt.Errorf("the machine is not deterministic: state %s has two transitions on %.40q", name(i), on)
			}
			dfa.Next[cell], mealy.Output[cell] = in.To[j], output
		}
	}
	if !isMealy {
		return dfa, nil
	}
	if cell := slices.Index(mealy.Next, automaton.Missing); cell >= 0 {
		return nil, fmt.Errorf("state %s has no transition on %.40q, and a Mealy machine needs them all", name(cell/width), d.alphabet.Name(int32(cell%width)))
	}
	return mealy, nil
}
