package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/textfile"
)

func (a *app) probeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "probe (--target FILE | --regex PATTERN) -o MODEL",
		Short: "Learn a DFA or Mealy machine by asking questions",
		Long: `Learn a DFA or Mealy machine by asking questions.

The target is a DFA or Mealy machine in DOT or JSON, a regular expression, or a
PDFA or ensemble, which accepts the traces whose every step reaches --threshold.`,
		Example: `  flexgo probe --target machine.dot -o learned.dot --algorithm angluin
  flexgo probe --regex '(ab|c)*' -o learned.dot
  flexgo probe --target ensemble.json --threshold 0.02 --budget 5000000 -o distilled.dot`,
		Args: takes(0, 0),
		RunE: a.does(a.probe),
	}
	a.flags.addSection(cmd.Flags(), "probe")
	a.helpWithParams(cmd, "probe.algorithm")
	return cmd
}

func (a *app) probe(ctx context.Context, _ []string) error {
	output := a.Settings.String("probe.output")
	probing, err := a.Probing(nil, a.Seed())
	if err != nil {
		return wrongUnlessFault(err)
	}
	if err := a.checkOutput(output, true, a.Settings.String("probe.target"), a.Settings.String("probe.inputs")); err != nil {
		return err
	}
	machine, err := a.probeTarget()
	if err != nil {
		return err
	}
	target, err := probing.TargetOf(ctx, machine)
	if err != nil {
		return err
	}

	model, result, err := probing.Run(ctx, target)
	if err != nil {
		// The name keeps an unfinished model from passing for the result.
		partial := filepath.Join(filepath.Dir(output), "partial-"+filepath.Base(output))
		if model.Machine != nil && ctx.Err() == nil && modelfile.Save(partial, model) == nil {
			return fmt.Errorf("%w\nthe last hypothesis is in %s", err, partial)
		}
		return err
	}
	if err := modelfile.Save(output, model); err != nil {
		return err
	}
	return a.print(fmt.Sprintf("%s: %s, %s\nqueries %d, resets %d, symbols %d, counterexamples %d\n",
		output, describeMachine(model.Machine), assurance(result), result.Queries, result.Resets, result.Symbols, result.Counterexamples,
	), struct {
		Model  string `json:"model"`
		States int    `json:"states"`
		active.Counts
		Stopped active.Stop `json:"stopped"`
	}{output, model.Sizes()[0], result.Counts, result.Stopped})
}

func (a *app) probeTarget() (automaton.Machine, error) {
	path, pattern, inputsPath := a.Settings.String("probe.target"), a.Settings.String("probe.regex"), a.Settings.String("probe.inputs")
	switch {
	case (path == "") == (pattern == ""):
		return nil, usageError{errors.New("say what to learn with one of --target and --regex")}
	case path != "" && inputsPath != "":
		return nil, usageError{errors.New("a --target has its own inputs")}
	case path != "":
		model, err := modelfile.Load(path)
		return model.Machine, err
	}
	var inputs []string
	if inputsPath != "" {
		text, err := textfile.Read(inputsPath, 16<<20)
		if err != nil {
			return nil, err
		}
		inputs = append([]string{}, strings.Fields(string(text))...)
	}
	return automaton.FromRegexp(pattern, inputs)
}

func assurance(r active.Result) string {
	switch r.Stopped {
	case active.Exact:
		return "equivalent to the target"
	case active.Tested:
		return fmt.Sprintf("which passed %s; the target may still differ on untested words", plural(r.Tests, "random test"))
	}
	return "UNFINISHED because the budget ran out"
}
