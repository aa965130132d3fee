// Package events turns the events of files that have one on each line into traces.
//
// The reader of a format fills a [Log], row by row. [Arrange] then groups the rows, orders them by
// their times, finds the templates of messages, and cuts windows.
package events

import (
	"fmt"
	"sort"

	"github.com/flexgo/flexgo/framework/trace/internal/chunk"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/rotation"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
	"github.com/flexgo/flexgo/internal/advice"
)

// All events must be gathered before any trace is whole, so there are limits to them.
const (
	// MaxRows is the most events that a log may hold.
	MaxRows = 1 << 26
	// MaxBytes is the most memory that their columns may take.
	MaxBytes = 2 << 30
)

// CheckSize refuses a log that has outgrown a limit.
func CheckSize(rows, bytes int) error {
	if rows >= MaxRows {
		return fmt.Errorf("the input exceeds the limit of %d events", MaxRows)
	}
	if bytes >= MaxBytes {
		return fmt.Errorf("the ids, names and times of the events exceed the limit of %d GiB", MaxBytes>>30)
	}
	return nil
}

// A Log is the events of one or more files, as columns with a value for each row.
type Log struct {
	Places *Places
	// IDs says which trace each row belongs to, and Names what its event is. A row that lacks either is left out.
	IDs, Names *Texts
	// Messages is set if Names are the shapes of messages, whose templates have yet to be found.
	Messages *Messages
	// Labels has the class of each trace, by the number of its id. It may be nil.
	Labels []string
	// Times is nil if the events have none.
	Times *timestamp.Column
	// Counters, if set, orders the events that have one time.
	Counters []int64

	// AreCounters says that Times only number the events, which then have an order but no times.
	AreCounters bool
	// IsChronological says that the files were written as the events happened, which is evidence about their times.
	IsChronological bool
	// ListsTraces says that the files list the traces themselves. They then keep their order, and may be empty.
	ListsTraces bool
}

// traceOf returns the number of a row's trace, or [None] if the row is left out.
func (l *Log) traceOf(row int) int32 {
	if l.Names.At(row) == None {
		return None
	}
	return l.IDs.At(row)
}

// Places says where each row was written. The zero value is empty.
type Places struct {
	Files     []string
	firstRows []int    // by file
	logs      []string // by file: the rotated log that it is a part of
	lines     chunk.List[int32]
}

// BeginFile says that the following rows are from another file.
func (p *Places) BeginFile(name string) {
	p.Files = append(p.Files, name)
	p.logs = append(p.logs, rotation.LogOf(name))
	p.firstRows = append(p.firstRows, p.Len())
}

// Add appends a row of the current file.
func (p *Places) Add(line int) { p.lines.Append(int32(line)) }

// Len returns the number of rows.
func (p *Places) Len() int { return p.lines.Len() }

// Bytes returns the memory in use.
func (p *Places) Bytes() int { return 4 * p.Len() }

// Rows returns the range of a file's rows, which excludes the end.
func (p *Places) Rows(file int) (first, end int) {
	if file+1 < len(p.Files) {
		return p.firstRows[file], p.firstRows[file+1]
	}
	return p.firstRows[file], p.Len()
}

// A Place is a line of a file.
type Place struct {
	File int32 // an index into [Places.Files]
	Line int32
}

// Of returns the place of a row.
func (p *Places) Of(row int) Place {
	file := 0
	if len(p.Files) > 1 {
		file = sort.SearchInts(p.firstRows, row+1) - 1
	}
	return Place{File: int32(file), Line: p.lines.At(row)}
}

// At puts a row's file and line before an error.
func (p *Places) At(row int, err error) error {
	place := p.Of(row)
	return lines.At(p.Files[place.File], int(place.Line), err)
}

// AddMessage appends a row to the names. If nothing is to be mined, the message's shape is its event.
func (l *Log) AddMessage(message Message) error {
	if l.Messages == nil {
		return l.Names.Add(message.Shape)
	}
	return l.Messages.Add(l.Names, message)
}

// CheckSize refuses a log that has outgrown a limit.
func (l *Log) CheckSize() error {
	rows := l.Places.Len()
	return CheckSize(rows, l.Places.Bytes()+l.IDs.Bytes()+l.Names.Bytes()+l.Messages.Bytes()+rows*timestamp.BytesPerRow)
}

// Gathered is a log, with the columns that its reader settled on.
type Gathered struct {
	Log   *Log
	Roles record.Roles
	// Stages has each row's stage of the lifecycle, or is nil.
	Stages *Texts
}

// UnreadableTime returns the error for a text in a column of times that is not one.
func UnreadableTime(text string) error {
	return advice.Errorf("cannot read the time %.60q; to keep the order of the file, choose %s",
		text, advice.Set("time_column", record.None))
}
