package events

import (
	"iter"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A Row is an entry of a log, as one of its traces has it.
type Row struct {
	Place Place
	// Continuations has the numbers of the entry's further lines.
	Continuations []int32
	ID            string
	Time          int64 // or [timestamp.Missing]
	// Kind is the index of the event among [Arranged.Names].
	Kind int32
	// Where the events are no messages, Template is the event and Example is empty.
	Template, Event string
	// Example is the text of the first row that differs from this one only in its values.
	Example string
}

// Rows yields those that have an event, in the order of the files. It needs [Mining.ListsRows].
func (a *Arranged) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		log := a.listed.log
		for number := range log.Places.Len() {
			shape := log.Names.At(number)
			if shape == None {
				continue
			}
			event := a.eventOf(log, number)
			row := Row{Place: log.Places.Of(number), ID: log.IDs.Text(number), Time: timestamp.Missing}
			row.Kind = event
			row.Event = a.Names[event]
			row.Template = row.Event
			if a.Times != nil {
				row.Time = a.listed.reading.Times[number]
			}
			if a.Mined != nil {
				row.Template = a.Mined.Events[event].Template
				row.Example = log.Messages.examples[shape]
				row.Continuations = log.Messages.continuations[number]
			}
			if !yield(row) {
				return
			}
		}
	}
}
