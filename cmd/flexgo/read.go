package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/pipeline"
	"github.com/flexgo/flexgo/internal/render/table"
	"github.com/flexgo/flexgo/internal/suggest"
)

// tracesPreviewed is how many traces the command read shows.
const tracesPreviewed = 10

func (a *app) readCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "read FILE...",
		Short: "Say how files of traces are read, and show the first traces",
		Long: `Say how files and folders of traces are read, as one input: what was settled, the
flags that would fix those choices, and the rows that were left out. Then show
the first ten traces. Times are in UTC.

With --lines or --templates, print CSV that shows what became of the lines of a
log. These need no id pattern or window.`,
		Example: `  flexgo read events.csv
  flexgo read logs/ --id-pattern 'order_\d+'
  flexgo read today.log --like detector.json
  flexgo read app.log --templates`,
		Args: minimumArgs(1),
		RunE: a.prepared(a.read),
	}
	a.flags.addSection(cmd.Flags(), "preview")
	a.flags.addReading(cmd.Flags())
	return cmd
}

func (a *app) read(ctx context.Context, tracePaths []string) error {
	if err := checkStdout(tracePaths); err != nil {
		return err
	}
	input := pipeline.Input{Paths: tracePaths}
	modelPath := a.settings.String("preview.like")
	if modelPath != "" {
		model, err := modelfile.Load(modelPath)
		if err != nil {
			return err
		}
		input.Like = model.Reading()
	}
	byLine := a.settings.Bool("preview.lines")
	byTemplate := a.settings.Bool("preview.templates")
	if byLine && byTemplate {
		return usageErrorf("choose one of --lines and --templates")
	}
	if byLine || byTemplate {
		return a.listLines(ctx, input, byTemplate)
	}
	head, summary, err := a.pipeline.Head(ctx, input, tracesPreviewed)
	if err != nil {
		return err
	}

	flags := flagsOf(summary.Reading)
	previews := make([]tracePreview, head.Len())
	for i := range previews {
		previews[i] = previewOf(head, i)
	}
	text := describeReading(summary, flags) + describePreviews(previews, summary.Traces)
	return a.printResult(text, map[string]any{"read": summary, "flags": flags, "traces": previews})
}

// flagsOf returns the flags that fix a settled reading, ready to be pasted into a shell.
func flagsOf(reading trace.Options) string {
	var flags []string
	for _, setting := range pipeline.SettingsOf(reading) {
		flags = append(flags, setting.Flag())
	}
	return strings.Join(flags, " ")
}

// describeReading returns a line for the summary, one for the flags, and one for each reason why rows were left out.
func describeReading(summary pipeline.ReadSummary, flags string) string {
	lines := []string{summary.String(), "flags: " + flags}
	if summary.Reading.Version1 {
		lines = append(lines, "the model keeps the reading rules of model files of version 1, which no flag selects")
	}
	if summary.Reading.Templates != nil && !summary.Reading.Version1 {
		lines = append(lines, "the events are mined from messages; --templates and --lines show how")
	}
	for _, omission := range summary.LeftOut {
		lines = append(lines, fmt.Sprintf("left out: %s with %s, the first at %s",
			suggest.Plural(omission.Rows, "row"), omission.Reason, describePlace(omission.First)))
	}
	return printableLines(lines)
}

// describePreviews returns a paragraph for each of the first traces, and says how many of the total are not shown.
func describePreviews(previews []tracePreview, total int) string {
	var lines []string
	for _, preview := range previews {
		lines = append(lines, "")
		lines = append(lines, preview.lines()...)
	}
	if total > len(previews) {
		lines = append(lines, "", "and "+suggest.Plural(total-len(previews), "more trace"))
	}
	return printableLines(lines)
}

// printableLines ends each line. A line break in the user's text is spelt out, so that it cannot pass for one of them.
func printableLines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(table.Printable(line) + "\n")
	}
	return text.String()
}
