// Package merge is the red-blue state-merging engine.
//
// Red states belong to the model; blue states are their children in what is
// left of the prefix tree. The engine takes one blue state at a time, and
// merges it into the red state that a [Heuristic] likes best, or makes it red.
//
// [Run] learns one model. A [Method] wraps a heuristic with its parameters into
// a learner, which adds tuning, smoothing and ensembles.
package merge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/seed"
)

// Unlimited is the look-ahead that judges every folded pair.
const Unlimited = -1

// Options steer one run of the engine.
type Options struct {
	// Depth is how many steps past the merged states pairs are judged, or [Unlimited].
	Depth int
	// MinCount exempts from judgement the pairs in which a state has fewer visits, and all below them.
	// A blue state that rare goes where its symbol most often leads.
	MinCount int
	// Sinks sends blue states with fewer visits to one state that accepts anything.
	Sinks int
	// MaxStates, if positive, bounds the model. At the bound, blue states go
	// to the red state that fits them best, whatever the heuristic says.
	MaxStates int
	// SameSymbol merges only states that are entered by the same symbol.
	SameSymbol bool
	// FirstFit takes blue states in shortlex order, and the first red state that is not vetoed.
	FirstFit bool
	// Labelled learns a DFA. Each trial merge is then really folded and undone,
	// since only that shows two blue states of opposite labels meeting in a red one.
	Labelled bool
	// Refine, if positive, partly undoes the finished model and merges it again,
	// until about that many attempts in a row bring no improvement.
	Refine int
	// Shortlist, if positive, compares a blue state only with the red states that
	// its symbol enters, and with that many of the oldest for each trace in it.
	Shortlist int

	Randomness float64
	Seed       uint64
}

type engine struct {
	graph
	Options
	heuristic  Heuristic
	concluder  Concluder
	randomizer Randomizer
	classifier Classifier
	rng        *rand.Rand

	// entered lists, by outcome, the red state that each settled edge enters.
	entered [][]entry
	classes map[string][]int32 // the red states of each class
	class   string             // of the blue state at hand
	listed  []entry
	pairs   []Pair
}

type entry struct{ red, edges int32 }

func findEntry(entries []entry, red int32) (int, bool) {
	return slices.BinarySearchFunc(entries, red, func(c entry, red int32) int { return int(c.red - red) })
}

// Engines are recycled, since an ensemble's runs all need about the same memory.
var engines = sync.Pool{New: func() any { return new(engine) }}

// Run learns a [*automaton.PDFA] without smoothing, or with [Options.Labelled] a [*automaton.DFA].
func Run(ctx context.Context, tree *pta.Tree, h Heuristic, opts Options) (automaton.Machine, error) {
	e := engines.Get().(*engine)
	e.configure(tree, h, opts)
	model, err := e.learn(ctx, nil)
	if err == nil && e.Refine > 0 {
		model, err = e.refine(ctx, model)
	}
	if err != nil {
		return nil, err
	}
	e.nodes = nil
	engines.Put(e)
	if opts.Labelled {
		return model.dfa(tree.Alphabet), nil
	}
	return model.pdfa(tree.Alphabet), nil
}

func (e *engine) configure(tree *pta.Tree, h Heuristic, opts Options) {
	if opts.Labelled || opts.MaxStates == 1 {
		opts.Sinks = 0
	}
	if _, classes := h.(Classifier); classes || opts.Labelled || opts.Sinks > 0 {
		opts.Refine = 0
	}
	if opts.Randomness == 0 {
		opts.Seed = 0
	}
	e.Options, e.heuristic, e.rng = opts, h, seed.Rand(opts.Seed)
	e.concluder, _ = h.(Concluder)
	e.classifier, _ = h.(Classifier)
	if e.randomizer, _ = h.(Randomizer); e.randomizer == nil {
		e.randomizer = thesisNoise{}
	}
	e.nodes = tree.Nodes
	if len(e.link) < len(e.nodes) {
		e.link = make([]int32, len(e.nodes))
	}
	e.entered = make([][]entry, tree.Alphabet.Len()+int(firstSymbol))
	e.blues.shortlex = opts.FirstFit
	e.blues.urgency = func() float64 {
		if e.Randomness == 0 {
			return 1
		}
		return e.randomizer.Urgency(e.Randomness, e.rng)
	}
}

// learn decides every blue state. It starts from the transitions of kept, if any.
func (e *engine) learn(ctx context.Context, kept draft) (draft, error) {
	e.start(kept)
	defer e.clear()
	for e.blues.Len() > 0 {
		var sinks []*state
		for e.blues.Len() > 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if b := e.blues.take(); int(b.total) < e.Sinks {
				sinks = append(sinks, b)
			} else if err := e.decide(b); err != nil {
				return nil, err
			}
		}
		e.drain(sinks)
	}
	return e.draft(), nil
}

// drain sends the sinks to a state that loops on every symbol, unless later
// merges have lifted some over the threshold; then they are all blue again.
func (e *engine) drain(sinks []*state) {
	if slices.ContainsFunc(sinks, func(b *state) bool { return int(b.total) >= e.Sinks }) {
		for _, b := range sinks {
			e.blues.add(b, b.parent, b.entry)
		}
	} else if len(sinks) > 0 {
		drain := e.newState()
		e.promote(drain)
		for o := firstSymbol; int(o) < len(e.entered); o++ {
			drain.insert(len(drain.edges), edge{outcome: o, target: drain})
		}
		for _, b := range sinks {
			e.merge(drain, b)
		}
	}
}

func (e *engine) start(kept draft) {
	for o := range e.entered {
		e.entered[o] = e.entered[o][:0]
	}
	for range max(len(kept), 1) {
		e.promote(e.newState())
	}
	for from, edges := range kept {
		for _, k := range edges {
			s := e.reds[from]
			s.insert(len(s.edges), edge{outcome: k.outcome, target: e.reds[k.target]})
			e.settle(k.outcome, e.reds[k.target])
		}
	}
	root := e.reds[0]
	root.total = e.nodes[0].Count
	e.spread(root, 0)
	if e.classifier != nil {
		e.classes = map[string][]int32{e.classifier.Class(State{&e.graph, root}): {0}}
	}
	for _, edge := range root.edges {
		if e.Labelled && edge.target != nil {
			e.openAll(edge.target)
		}
	}
}

func (e *engine) decide(b *state) error {
	full := e.MaxStates > 0 && len(e.reds)+min(e.Sinks, 1) >= e.MaxStates // sinks need a state
	if e.classifier != nil {
		e.class = e.classifier.Class(State{&e.graph, b})
	}
	r, err := e.choose(b, full)
	switch {
	case err != nil:
		return err
	case r == nil && full && e.Labelled:
		return fmt.Errorf("no DFA of at most %d states was found that agrees with every label", e.MaxStates)
	case r == nil && full:
		r = e.closest(b)
	case r == nil:
		e.promote(b)
		e.settle(b.entry, b)
		if e.classifier != nil {
			e.classes[e.class] = append(e.classes[e.class], b.index)
		}
		return nil
	}
	e.settle(b.entry, r)
	e.merge(r, b)
	return nil
}

// settle records that one more edge on o enters r.
func (e *engine) settle(o outcome, r *state) {
	i, ok := findEntry(e.entered[o], r.index)
	if !ok {
		e.entered[o] = slices.Insert(e.entered[o], i, entry{red: r.index})
	}
	e.entered[o][i].edges++
}

// thesisNoise is the randomization of Łytkowski (2025), section 3.1. Above
// randomness 1 a factor can be negative, and a sound merge then loses to promotion.
type thesisNoise struct{}

func (thesisNoise) Perturb(score, randomness float64, rng *rand.Rand) float64 {
	if score == 0 {
		return 0
	}
	return score * (1 - randomness*rng.Float64())
}

func (thesisNoise) Urgency(float64, *rand.Rand) float64 { return 1 }
