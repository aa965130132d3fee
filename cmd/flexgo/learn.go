package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/internal/pipeline"
	"github.com/flexgo/flexgo/internal/suggest"
)

func (a *app) learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn FILE... -o MODEL",
		Short: "Learn a model from files of traces",
		Long: `Learn a model from files and folders of traces, which are read as one input. The
file - is standard input. A line on standard error says how they were read, and
"flexgo read" shows more.

The default is an ensemble of 20 PDFAs whose settings are tuned on held-out
training traces. "flexgo plugins list" shows the heuristics and pruners.`,
		Example: `  flexgo learn traces.txt -o model.json
  flexgo learn traces.txt -o readable.json --members 1
  flexgo learn traces.txt -o thesis.json --heuristic alergia --members 200 --keep 20 --pruner max-imv
  flexgo learn labelled.dat -o dfa.json --heuristic edsm
  flexgo learn --detector normal.log --id-pattern 'blk_-?\d+' -o detector.json`,
		Args: minimumArgs(1),
		RunE: a.prepared(a.learn),
	}
	a.flags.addSection(cmd.Flags(), "learn")
	a.flags.addReading(cmd.Flags())
	a.addPluginHelp(cmd, "learn.learner", "learn.heuristic", "learn.pruner")
	return cmd
}

func (a *app) learn(ctx context.Context, tracePaths []string) error {
	modelPath := a.settings.String("learn.output")
	plan, err := a.pipeline.Plan()
	if err != nil {
		return usageErrorUnlessFault(err)
	}
	deterministic := plan.Learning.Learner.Kind() == automaton.KindDFA
	if err := a.checkModelPath(modelPath, deterministic); err != nil {
		return err
	}
	if err := cmp.Or(pipeline.CheckOutput(modelPath, tracePaths), checkStdout(tracePaths)); err != nil {
		return err
	}

	set, summary, err := a.pipeline.Read(ctx, pipeline.Input{Paths: tracePaths}, nil)
	if err != nil {
		return err
	}
	a.noteReading(summary)
	model, err := a.pipeline.Learn(ctx, plan, set)
	if err != nil {
		return err
	}
	if err := modelfile.Save(modelPath, model); err != nil {
		return err
	}
	err = a.printLearned(modelPath, model, summary)
	sealed := set.PublicAlphabet().Sealed()
	if sealed > 0 {
		a.note(fmt.Sprintf("only one or two traces have %d of the %s, so the model holds those as digests; "+
			"--store-rare keeps their text", sealed, suggest.Plural(set.Alphabet.Len(), "event")))
	}
	return err
}

// printLearned says what was learned, and then what a detector cannot promise.
func (a *app) printLearned(path string, model learn.Model, summary pipeline.ReadSummary) error {
	origin := model.Origin
	text := fmt.Sprintf("%s: %s, learned by %s from %s\n",
		path, modelfile.Describe(model.Machine), origin.Learner, suggest.Plural(origin.Traces, "trace"))
	sizes := model.Machine.Sizes()
	fields := map[string]any{
		"model":   path,
		"kind":    model.Machine.Kind().String(),
		"traces":  origin.Traces,
		"members": len(sizes),
		"states":  sizes,
		"origin":  modelfile.EncodeOrigin(origin),
		"read":    summary,
	}
	detector, isDetector := model.Machine.(*anomaly.Detector)
	if !isDetector {
		return a.printResult(text, fields)
	}

	suspects := []string{} // so that none is an empty list in JSON, and not null
	suspects = append(suspects, detector.LeftOut...)
	suspects = append(suspects, detector.Isolated...)
	fields["suspects"] = suspects
	fields["traces"] = origin.Traces + len(detector.LeftOut)
	fields["false_alarms"] = detector.Supported
	err := a.printResult(text, fields)
	for _, caveat := range detector.Caveats() {
		a.note(caveat)
	}
	return err
}
