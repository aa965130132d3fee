package main

import (
	"context"
	"os"

	"github.com/flexgo/flexgo/internal/pipeline"
)

// listLines prints what became of each line of a log, or with byTemplate how often each template occurs.
func (a *app) listLines(ctx context.Context, input pipeline.Input, byTemplate bool) error {
	listing, summary, err := a.pipeline.ReadLines(ctx, input, nil)
	if err != nil {
		return err
	}
	columns, all := pipeline.LineRows(listing)
	if byTemplate {
		columns, all = pipeline.TemplateRows(listing)
	}
	rows := a.newRows(columns...)
	rows.Early = os.Stdout
	a.noteReading(summary)
	for row := range all {
		rows.Add(row...)
	}
	return rows.Print(os.Stdout, map[string]any{"read": summary})
}
