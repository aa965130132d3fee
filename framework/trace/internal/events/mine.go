package events

import (
	"context"

	"github.com/flexgo/flexgo/framework/trace/internal/template"
)

// Mined is the events of a log's messages.
type Mined struct {
	*template.Result
	// Wordless counts the messages whose template has no word.
	Wordless int
}

// mine finds the event of each row that belongs to a trace. If the rows are to be listed, the others
// are then read as a later log would be, so that they change nothing of what a model sees.
func mine(ctx context.Context, sorted *order, opts Options) (*Mined, error) {
	log := sorted.log
	messages := template.Log{
		Shapes: log.Names.Distinct,
		Values: log.Messages.valuesOf,
		Rows:   sorted.rowsToMine(opts.Grouping),
		Size:   log.Places.Len(),
	}
	mining := log.Messages.options()
	result, err := template.Mine(ctx, messages, mining)
	if err != nil {
		return nil, err
	}
	mined := &Mined{Result: result}
	mined.Catalogue.Headers = log.Messages.Headers.Texts()
	for _, event := range mined.Events {
		if template.IsWordless(event.Template) {
			mined.Wordless += event.Messages
		}
	}
	if !opts.Mining.ListsRows {
		return mined, nil
	}

	messages.Rows = nil
	for row := range int32(messages.Size) {
		shape := log.Names.At(int(row))
		if shape != None && log.traceOf(int(row)) == None {
			messages.Rows = append(messages.Rows, template.Row{Number: row, Shape: shape, Trace: row})
		}
	}
	mining.Known = mined.Catalogue
	mining.Optional = mined.PrivateFields
	others, err := template.Mine(ctx, messages, mining)
	if err != nil {
		return nil, err
	}
	for _, row := range messages.Rows {
		mined.EventOf[row.Number] = int32(len(mined.Events)) + others.EventOf[row.Number]
	}
	mined.Events = append(mined.Events, others.Events...)
	return mined, nil
}

func (m *Mined) names() []string {
	names := make([]string, len(m.Events))
	for i, event := range m.Events {
		names[i] = event.Name
	}
	return names
}

// rowsToMine returns the rows, trace by trace. Windows that do not overlap count as
// traces. A log of very few traces would have too little evidence, so there each row counts as one.
func (o *order) rowsToMine(grouping Grouping) []template.Row {
	const fewTraces = 5
	rows := make([]template.Row, 0, len(o.rows))
	traces := int32(0)
	for _, trace := range o.traces {
		var last int64
		for position, row := range o.rowsOf(trace) {
			window := o.windowOf(grouping, position, row)
			if position == 0 || window != last {
				traces++
			}
			last = window
			rows = append(rows, template.Row{Number: row, Shape: o.log.Names.At(int(row)), Trace: traces})
		}
	}
	if traces < fewTraces {
		for i := range rows {
			rows[i].Trace = int32(i)
		}
	}
	return rows
}

// windowOf numbers the window of a row, which has a position in its trace.
func (o *order) windowOf(grouping Grouping, position int, row int32) int64 {
	switch {
	case grouping.Size > 0:
		return int64(position / grouping.Size)
	case grouping.Span > 0 && o.reading.Times != nil:
		return o.reading.Times[row] / int64(grouping.Span)
	}
	return 0
}
