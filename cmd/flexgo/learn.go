package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flexgo/flexgo/framework/config"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/pipeline"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/textfile"
)

func (a *app) learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn TRACES -o MODEL",
		Short: "Learn a model from a file of traces",
		Long: `Learn a model from a file of traces, or from standard input if TRACES is -.

The default is an ensemble of 20 PDFAs whose settings are tuned on held-out
training traces. "flexgo plugins list" shows the heuristics and pruners.`,
		Example: `  flexgo learn traces.txt -o model.json
  flexgo learn traces.txt -o readable.json --members 1
  flexgo learn traces.txt -o thesis.json --heuristic alergia --members 200 --keep 20 --pruner max-imv
  flexgo learn labelled.dat -o dfa.json --heuristic edsm`,
		Args: takes(1, 1),
		RunE: a.does(a.learn),
	}
	a.flags.addSection(cmd.Flags(), "learn")
	a.flags.add(cmd.Flags(), "format", "separator")
	return cmd
}

func (a *app) learn(ctx context.Context, args []string) error {
	output := a.Settings.String("learn.output")
	if output == "" {
		return usageError{errors.New("say where to write the model with -o MODEL")}
	}
	if err := modelfile.CheckName(output); err != nil {
		return usageError{err}
	}
	if err := textfile.CheckOutput(output, args[0], a.flags.file); err != nil {
		return err
	}
	// Plugins start now, and are ready by the time the traces are read.
	learning, pruning, err := a.plan()
	if err != nil {
		return wrongUnlessFault(err)
	}
	set, err := a.Read(ctx, args[0], nil)
	if err != nil {
		return err
	}
	tree, err := a.Tree(ctx, set, nil)
	if err != nil {
		return textfile.Blame(args[0], err)
	}
	model, err := learning.Run(ctx, tree)
	if err == nil && pruning != nil {
		model, err = model.Prune(ctx, pruning.Pruner, pruning.Options)
	}
	if err != nil {
		return err
	}
	if err := modelfile.Save(output, model); err != nil {
		return err
	}
	return a.print(summarize(model, output), map[string]any{
		"model": output, "kind": modelfile.Kind(model.Machine), "traces": tree.Traces(),
		"members": len(model.Sizes()), "states": model.Sizes(), "origin": model.Origin,
	})
}

func (a *app) plan() (pipeline.Learning, *pipeline.Pruning, error) {
	learning, err := a.Learning(nil, nil, a.Seed())
	if err != nil {
		return learning, nil, err
	}
	var pruning *pipeline.Pruning
	used := []string{learning.Learner.Name}
	switch keep, members := a.Settings.Int("learn.keep"), learning.Options.MembersOf(learning.Learner); {
	case keep == 0 && a.Settings.FromFlag("learn.pruner"):
		return learning, nil, errors.New("--pruner needs --keep, the number of members to keep")
	case keep > 0 && learning.Learner.Labelled:
		return learning, nil, fmt.Errorf("%s learns one DFA, so there is nothing to prune", learning.Learner.Name)
	case keep > members:
		return learning, nil, fmt.Errorf("cannot keep %d of %d members; raise --members", keep, members)
	case keep > 0:
		p, err := a.Pruning(nil, nil, seed.Derive(a.Seed(), -1))
		if err != nil {
			return learning, nil, err
		}
		pruning, used = &p, append(used, p.Pruner.Name)
	}
	for _, key := range a.Settings.Given(config.PluginsSection + ".") {
		if name := strings.Split(key, ".")[1]; a.Settings.FromFlag(key) && !slices.Contains(used, name) {
			a.Warn(fmt.Sprintf("%s has no effect, because this run uses %s", key, strings.Join(used, " and ")))
		}
	}
	return learning, pruning, nil
}

func summarize(model learn.Model, path string) string {
	sizes := model.Sizes()
	what := fmt.Sprintf("a %s of %s", strings.ToUpper(modelfile.Kind(model.Machine)), plural(sizes[0], "state"))
	if least, most := slices.Min(sizes), slices.Max(sizes); len(sizes) > 1 {
		span := map[bool]string{true: fmt.Sprintf("%d to ", least)}[least < most]
		what = fmt.Sprintf("an ensemble of %d members with %s%s each", len(sizes), span, plural(most, "state"))
	}
	return fmt.Sprintf("%s: %s, learned by %s from %s\n", path, what, model.Origin.Learner, plural(model.Origin.Traces, "trace"))
}
