package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/plugin/wire"
	"github.com/flexgo/flexgo/framework/task"
)

// A Kind is what a component is for.
type Kind string

// The kinds of component.
const (
	Learner   Kind = "learner"
	Heuristic Kind = "heuristic"
	Pruner    Kind = "pruner"
)

// AnyKind finds a component whatever its kind. The first is for messages.
var AnyKind = []Kind{"plugin", Learner, Heuristic, Pruner}

// A Component is one thing that a plugin offers.
type Component struct {
	Kind   Kind
	Name   string
	Help   string
	Params param.Specs
	Source string // "built-in", or the plugin's path

	described *wire.Component
	program   *program
}

func (p *program) describe(known *wire.Description) (components []Component, err error) {
	description, source := known, builtIn
	if known == nil {
		source = p.path
		if err := p.call(context.Background(), func(ctx context.Context, client wire.PluginClient) (err error) {
			ctx, cancel := context.WithTimeout(ctx, p.opts.startTimeout())
			defer cancel()
			description, err = client.Describe(ctx, &wire.Empty{})
			return err
		}); err != nil {
			return nil, err
		}
	}
	for _, c := range description.Components {
		if _, ok := wire.Component_Kind_name[int32(c.Kind)]; !ok {
			continue // from a later version of the protocol
		}
		specs, err := c.Specs()
		if err == nil && c.Kind == wire.Component_KIND_UNSPECIFIED {
			err = fmt.Errorf("%s has no kind", c.Name)
		} else if slices.ContainsFunc(components, func(other Component) bool { return other.Name == c.Name }) {
			err = fmt.Errorf("%s is offered twice", c.Name)
		}
		if err != nil {
			return nil, p.fault("describes itself wrongly: " + err.Error())
		}
		kind := Kind(strings.ReplaceAll(strings.ToLower(c.Kind.String()), "_", "-"))
		components = append(components, Component{kind, c.Name, c.Help, specs, source, c, p})
	}
	return components, nil
}

// Start starts the component's plugin in the background, to be ready when it is called.
func (c Component) Start() {
	go func() { _, _ = c.program.connect() }() // the first call reports a failure
}

// Learner returns a learner or heuristic that runs in its plugin.
func (c Component) Learner() learn.Learner {
	return learn.Learner{
		Name: c.Name, Help: c.Help, Params: c.Params, Labelled: c.described.Labelled, Randomness: c.described.Randomness,
		Learn: func(ctx context.Context, job learn.Job) (result learn.Result, err error) {
			err = c.program.call(ctx, func(ctx context.Context, client wire.PluginClient) (err error) {
				result, err = c.learn(ctx, client, job)
				return err
			})
			return result, err
		},
	}
}

func (c Component) learn(ctx context.Context, client wire.PluginClient, job learn.Job) (result learn.Result, err error) {
	threads, giveBack := task.Lend(ctx)
	defer giveBack()
	stream, err := client.Learn(ctx)
	if err != nil {
		return result, err
	}
	// A send fails only if the stream has ended, and then Recv says why.
	_ = stream.Send(&wire.LearnRequest{Part: &wire.LearnRequest_Job{Job: &wire.LearnJob{
		Name: c.Name, Params: wire.FromValues(job.Params), Seeds: job.Seeds, Randomness: job.Randomness,
		MaxStates: uint32(min(job.MaxStates, len(job.Tree.Nodes))), SameSymbol: job.SameSymbol, Smoothing: job.Smoothing,
		Threads: uint32(threads), Nodes: uint32(len(job.Tree.Nodes)),
	}}})
	for part := range wire.TreeParts(job.Tree) {
		if stream.Send(&wire.LearnRequest{Part: &wire.LearnRequest_Tree{Tree: part}}) != nil {
			break
		}
	}
	_ = stream.CloseSend()

	var progress follower
	defer progress.end()
	for len(result.Members) <= len(job.Seeds) {
		reply, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return result, err
		}
		switch part := reply.Part.(type) {
		case *wire.LearnReply_Progress:
			progress.follow(ctx, part.Progress)
		case *wire.LearnReply_Model:
			m, err := part.Model.Machine(job.Tree.Alphabet, c.described.Labelled)
			if err != nil {
				return result, fmt.Errorf("returned an invalid model: %w", err)
			}
			result.Members = append(result.Members, m)
		case *wire.LearnReply_Conclusion:
			result.Chosen = wire.ToValues(part.Conclusion.Chosen)
			if f := part.Conclusion.Finish; f != nil {
				result.Finish = &ensemble.Finish{Weight: f.Weight, Discount: f.Discount, Memory: f.Memory, Joint: f.Joint}
			}
		}
	}
	if _, err := c.Params.Resolve(result.Chosen); err != nil {
		return result, errors.New("chose a wrong value: " + err.Error())
	}
	return result, result.Check(job, c.described.Labelled)
}

// A follower shows a plugin's progress on the host's display.
type follower struct {
	stage string
	done  uint32
	meter task.Meter
}

func (f *follower) follow(ctx context.Context, p *wire.Progress) {
	if f.meter == nil || p.Stage != f.stage {
		f.end()
		*f = follower{stage: p.Stage, meter: task.Begin(ctx, p.Stage, int(p.Steps))}
	}
	for ; f.done < min(p.Done, p.Steps); f.done++ {
		f.meter.Step()
	}
}

func (f *follower) end() {
	if f.meter != nil {
		f.meter.Done()
	}
}

// Pruner returns a pruner that runs in its plugin.
func (c Component) Pruner() ensemble.Pruner {
	return ensemble.Pruner{
		Name: c.Name, Help: c.Help, Params: c.Params,
		Pick: func(ctx context.Context, choice ensemble.Choice) (indices []int, err error) {
			err = c.program.call(ctx, func(ctx context.Context, client wire.PluginClient) (err error) {
				indices, err = c.pick(ctx, client, choice)
				return err
			})
			return indices, err
		},
	}
}

func (c Component) pick(ctx context.Context, client wire.PluginClient, choice ensemble.Choice) ([]int, error) {
	threads, giveBack := task.Lend(ctx)
	defer giveBack()
	stream, err := client.Prune(ctx)
	if err != nil {
		return nil, err
	}
	_ = stream.Send(&wire.PruneRequest{Part: &wire.PruneRequest_Job{Job: &wire.PruneJob{
		Name: c.Name, Params: wire.FromValues(choice.Params), Keep: uint32(choice.Keep), Seed: choice.Seed,
		Threads: uint32(threads), HeldOut: choice.HeldOut,
	}}})
	for i, row := range choice.CrossEntropy {
		_ = stream.Send(&wire.PruneRequest{Part: &wire.PruneRequest_Member{Member: &wire.Member{Quality: choice.Quality[i], CrossEntropy: row}}})
	}
	picked, err := stream.CloseAndRecv()
	if err != nil {
		return nil, err
	}
	var indices []int
	for _, i := range picked.Indices {
		indices = append(indices, int(i))
	}
	return indices, choice.Check(indices)
}
