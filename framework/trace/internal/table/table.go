// Package table gives the columns of a table their roles.
//
// A column's name proposes a role, and its values must agree: an id repeats, an event is no row counter,
// and a time column holds times. Where names say nothing the values alone may decide, and where the
// evidence is split the user is asked.
//
// Start with [NewFile], which samples the records that a format's reader yields; those readers are in the
// folders below. If [File.TraceColumns] finds a whole trace in each row, the file streams. Otherwise a
// [Gatherer] collects every column that could matter, and [Gatherer.Finish] decides among them.
package table

import (
	"cmp"
	"io"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// Options are what is known of a table beforehand.
type Options struct {
	// Given are the roles that the user or a model names. Their columns must exist.
	Given record.Roles
	// Usual fills the roles that are still open, the first that fits winning, wherever its columns do exist.
	Usual    []record.Roles
	Grouping events.Grouping
	Spelling timestamp.Spelling
	// AsksForID says that the format has columns which look like ids, and are not.
	AsksForID bool
	// MinesEvents says that the events are messages, whatever their column is called.
	MinesEvents bool
	// LayoutEvent names the column, if any, in which the format has put together what happened.
	LayoutEvent string
	Mining      events.Mining
	// Version1 chooses columns as a model file of that version expects.
	Version1 bool
}

func (o Options) isLayoutEvent(f *textField) bool { return f.role() == o.LayoutEvent }

// sampleRows is how many rows decide what is worth gathering of the rest.
const sampleRows = 1000

// A File is the records of one file, of which the first have been read ahead.
type File struct {
	name string
	// hasHeader says that all columns are named at the start, and that each row should have them.
	hasHeader bool
	source    record.Source
	sample    []record.Record
	replayed  int
	err       error // that ended the sample
}

// NewFile reads the first records of a source, which messages call name.
func NewFile(name string, source record.Source, hasHeader bool) *File {
	const sampleBytes = 4 << 20
	f := &File{name: name, hasHeader: hasHeader, source: source}
	for size := 0; len(f.sample) < sampleRows && size < sampleBytes; {
		next, err := source.Next()
		if err != nil {
			f.err = err
			break
		}
		kept := *next
		kept.Cells = slices.Clone(next.Cells)
		f.sample = append(f.sample, kept)
		for _, cell := range kept.Cells {
			size += len(cell)
		}
	}
	return f
}

// Check returns [io.EOF] if the file has no rows, or the error that its first rows gave.
func (f *File) Check() error {
	if f.err == io.EOF && len(f.sample) > 0 {
		return nil
	}
	return f.err
}

func (f *File) next() (*record.Record, error) {
	if f.replayed < len(f.sample) {
		f.replayed++
		return &f.sample[f.replayed-1], nil
	}
	if f.err != nil {
		return nil, f.err
	}
	return f.source.Next()
}

// header returns the names of all columns that the sample has.
func (f *File) header() header { return f.sample[len(f.sample)-1].Columns }

// values returns the sample's values that are not empty, of one column or of several joined by spaces.
func (f *File) values(names ...string) []string {
	s := newSelection(names, f.header())
	var values []string
	for i := range f.sample {
		value := s.join(&f.sample[i], " ")
		if value != "" {
			values = append(values, value)
		}
	}
	return values
}

// roles returns those that need no evidence: the given ones, and the usual ones that the file has.
func (o Options) roles(f *File) record.Roles {
	h := f.header()
	roles := o.Given
	for _, usual := range o.Usual {
		if roles.Event == "" && roles.Trace == "" {
			roles.Event = h.ifPresent(usual.Event)
			roles.Trace = h.ifPresent(usual.Trace)
		}
		if !o.Grouping.IsSet() {
			roles.ID = cmp.Or(roles.ID, h.ifPresent(usual.ID))
		}
		roles.Time = cmp.Or(roles.Time, h.ifPresent(usual.Time))
		roles.Weight = cmp.Or(roles.Weight, h.ifPresent(usual.Weight))
	}
	if o.Version1 {
		return version1Roles(roles, f, o.Grouping)
	}
	return roles
}
