package pipeline

import (
	"context"
	"iter"
	"time"

	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
)

// ReadLines is [Pipeline.Read] for a list of what became of each line.
func (p *Pipeline) ReadLines(
	ctx context.Context, input Input, overrides param.Values,
) (*trace.Listing, ReadSummary, error) {
	opts, err := p.optionsFor(input, overrides)
	if err != nil {
		return nil, ReadSummary{}, err
	}
	listing, err := trace.ReadLines(ctx, input.Paths, opts)
	if err != nil {
		return nil, ReadSummary{}, err
	}
	return listing, newReadSummary(listing.Summary, input.Like), nil
}

// LineRows returns a table with a row for each line, in which an empty cell is nil. Each row overwrites the last.
func LineRows(listing *trace.Listing) (columns []string, rows iter.Seq[[]any]) {
	columns = []string{"file", "line", "id", "time", "template", "event", "entry"}
	return columns, func(yield func([]any) bool) {
		row := make([]any, len(columns))
		var last trace.Line
		for line := range listing.Lines() {
			setText(&row[0], line.File)
			row[1] = line.Line
			setText(&row[2], line.ID)
			if line.Time.IsZero() {
				row[3] = nil
			} else if !line.Time.Equal(last.Time) {
				row[3] = line.Time.Format(time.RFC3339Nano)
			}
			setText(&row[4], line.Template)
			setText(&row[5], line.Event)
			row[6] = line.Entry
			last = line
			if !yield(row) {
				return
			}
		}
	}
}

// setText changes a cell only if it must, since a text takes memory to become one.
func setText(cell *any, text string) {
	if text == "" {
		*cell = nil
	} else if *cell != text {
		*cell = text
	}
}

// TemplateRows returns a table with a row for each template, the commonest first.
func TemplateRows(listing *trace.Listing) (columns []string, rows iter.Seq[[]any]) {
	return []string{"count", "events", "template", "example"}, func(yield func([]any) bool) {
		for _, use := range listing.Templates() {
			if !yield([]any{use.Entries, use.Events, use.Template, use.Example}) {
				return
			}
		}
	}
}
