package trace

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/textfile"
)

// A Listing is what became of each line of a log.
type Listing struct {
	Summary  Summary
	arranged *events.Arranged
}

// A Line is one of a log, as one of its traces has it.
type Line struct {
	Place
	// Entry is the number of the line that this one continues, as a stack trace's do, or else its own.
	Entry int
	// ID is that of the trace. It is empty if the line belongs to none, or if only windows group the lines.
	ID string
	// Time is zero if it is not known. See [Set.Time].
	Time time.Time
	// Template is the logging statement, with every value masked. Event is what models see.
	Template, Event string
}

// A TemplateUse says how often a template occurs.
type TemplateUse struct {
	Template string
	// Entries counts its occurrences, and Events the kinds of event among them.
	Entries, Events int
	// Example is the text of the first entry.
	Example string
}

// ReadLines reads files of one event a line as [ReadFiles] does, but they need no way to group their events.
func ReadLines(ctx context.Context, paths []string, opts Options) (*Listing, error) {
	opts.listsLines = true
	r, err := Open(paths, opts)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if err := r.start(ctx); err != nil {
		return nil, err
	}
	if r.arranged == nil {
		return nil, textfile.PathError(r.first.name, advice.Errorf(
			"each line of the file is a whole trace, and not an event; if it is a log, choose %s",
			advice.Set("format", string(Log))))
	}
	for _, more := r.arranged.Next(); more; _, more = r.arranged.Next() {
		r.summary.Traces++
	}
	return &Listing{Summary: r.Summary(), arranged: r.arranged}, nil
}

// Lines yields each line that is part of an event, in the order of the files, and once for each of its traces.
func (l *Listing) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for row := range l.arranged.Rows() {
			line := Line{Entry: int(row.Place.Line), ID: row.ID, Template: row.Template, Event: row.Event}
			line.Place = Place{File: l.arranged.Files[row.Place.File], Line: line.Entry}
			if row.Time != timestamp.Missing {
				line.Time = time.Unix(0, row.Time).UTC()
			}
			if !yield(line) {
				return
			}
			for _, number := range row.Continuations {
				line.Line = int(number)
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Templates returns the use of each, the commonest first.
func (l *Listing) Templates() []TemplateUse {
	var uses []TemplateUse
	useOfTemplate := make(map[string]int)
	useOfKind := slices.Repeat([]int{-1}, len(l.arranged.Names))
	isCounted := make(map[[2]string]bool) // several kinds may have one name
	var last events.Place
	for row := range l.arranged.Rows() {
		if row.Place == last {
			continue // the entry belongs to several traces
		}
		last = row.Place
		if useOfKind[row.Kind] < 0 {
			if _, isKnown := useOfTemplate[row.Template]; !isKnown {
				useOfTemplate[row.Template] = len(uses)
				uses = append(uses, TemplateUse{Template: row.Template, Example: row.Example})
			}
			useOfKind[row.Kind] = useOfTemplate[row.Template]
			event := [2]string{row.Template, row.Event}
			if !isCounted[event] {
				isCounted[event] = true
				uses[useOfKind[row.Kind]].Events++
			}
		}
		uses[useOfKind[row.Kind]].Entries++
	}
	slices.SortStableFunc(uses, func(a, b TemplateUse) int { return cmp.Compare(b.Entries, a.Entries) })
	return uses
}
