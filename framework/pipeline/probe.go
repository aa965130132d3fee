package pipeline

import (
	"context"
	"errors"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/plugin/host"
	"github.com/flexgo/flexgo/framework/seed"
)

var probeKeys = []string{"algorithm", "teacher", "budget", "max_states", "tests", "prefix_closed", "threshold"}

// A Probing is an active learner with all its settings.
type Probing struct {
	Learner   active.Learner
	Options   active.Options
	threshold float64
}

// Probing is [Pipeline.Learning] for the probe section.
func (p *Pipeline) Probing(overrides param.Values, seed uint64) (Probing, error) {
	v, others, err := p.section("probe", probeKeys, overrides)
	if err != nil {
		return Probing{}, err
	}
	c, err := p.Plugins.Find(v.String("algorithm"), host.ActiveLearner)
	if err != nil {
		return Probing{}, err
	}
	c.Start()
	opts := active.Options{Budget: v.Int("budget"), PrefixClosed: v.Bool("prefix_closed"), Seed: seed}
	opts.Teacher, _ = active.TeacherNamed(v.String("teacher"))
	opts.MaxStates, _ = v["max_states"].(int)
	opts.Tests, _ = v["tests"].(int)
	opts.Params, err = p.params(c.Name, c.Params, others, probeKeys)
	return Probing{c.ActiveLearner(), opts, v.Float("threshold")}, err
}

// TargetOf makes a target of any model that can be one.
func (p Probing) TargetOf(ctx context.Context, m automaton.Machine) (active.Target, error) {
	if d, ok := m.(automaton.Deterministic); ok {
		return active.TargetOf(d), nil
	}
	e, err := ensemble.Of(m)
	if err != nil {
		return active.Target{}, errors.New("a non-deterministic machine cannot be a target")
	}
	return active.Likely(ctx, e, p.threshold, seed.Rand(seed.Derive(p.Options.Seed, 0)))
}

// Run learns a target. The model is the last hypothesis even after an error, if there was one.
func (p Probing) Run(ctx context.Context, target active.Target) (learn.Model, active.Result, error) {
	result, err := active.Run(ctx, target, p.Learner, p.Options)
	if result.Model == nil {
		return learn.Model{}, result, err
	}
	origin := &learn.Origin{Learner: p.Learner.Name, Params: p.Options.Params, Seed: p.Options.Seed, Stopped: string(result.Stopped)}
	return learn.Model{Machine: result.Model, Origin: origin}, result, err
}
