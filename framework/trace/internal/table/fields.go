package table

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A field is a selection that is being gathered, because it has a role or may get one.
type field struct {
	selection
	// isGiven says that the field has its role already, so that its columns must exist.
	isGiven bool
	// flaw is the first thing that is wrong with its cells. That matters only if the field gets a role.
	flaw error
	// found says, for each column, whether some file has had it.
	found []bool
}

func (f *field) bind(file *File, h header) {
	f.selection.bind(h)
	f.found = append(f.found, make([]bool, len(f.columns)-len(f.found))...)
	for i, column := range f.columns {
		f.found[i] = f.found[i] || column >= 0
	}
	if f.flaw == nil && file.hasHeader {
		f.flaw = f.checkPresent(file.name, h)
		if f.flaw != nil && !f.isGiven {
			f.flaw = fmt.Errorf("the files differ in their columns: %w", f.flaw)
		}
	}
}

func (f *field) name() string { return f.names[0] }

// A textField gathers ids, events, labels or stages.
type textField struct {
	field
	texts events.Texts
	// message is nil unless the texts are mined for templates.
	*message
}

// newTextField returns a field that has been empty for some rows.
func newTextField(names []string, rows int, verbatim bool) *textField {
	f := &textField{field: field{selection: selection{names: names}}, texts: events.Texts{Verbatim: verbatim}}
	for range rows {
		f.texts.AddNumber(events.None)
	}
	return f
}

// add gathers a row, which has the given ids in it if a pattern finds them.
func (f *textField) add(file *File, r *record.Record, ids events.IDs) {
	var err error
	if f.isMessage() {
		err = f.addMessage(r, ids)
	} else {
		err = f.texts.Add(f.join(r, "+"))
	}
	if err != nil && f.flaw == nil {
		f.flaw = lines.At(file.name, r.Line, err)
	}
	if f.flaw == nil {
		f.flaw = f.checkReaches(file, r)
	}
}

// A timeField gathers times.
type timeField struct {
	field
	rank  timeRank
	shape timestamp.Shape
	// clockDigits is set if the last column is a clock that is written as a number, without its leading zeros.
	clockDigits int
	// fractionDigits is set if the columns are whole seconds and a count of their parts.
	fractionDigits int
	// times is nil once a cell has turned out to be no time.
	times *timestamp.Column

	// A time that belongs to a whole trace is the same on many rows, and is parsed once.
	lastText  string
	lastStamp timestamp.Stamp
}

// newTimeField returns a field that has been empty for some rows.
func newTimeField(names []string, rows int) *timeField {
	f := &timeField{field: field{selection: selection{names: names}}, times: new(timestamp.Column)}
	for range rows {
		f.times.Add(timestamp.Stamp{})
	}
	return f
}

// judge ranks the field by some of its values.
func (f *timeField) judge(values []string) {
	look := lookAt(values)
	f.shape = look.shape
	f.rank = rankTimes(f.names, look)
}

// text returns a record's time as one text.
func (f *timeField) text(r *record.Record) string {
	if f.fractionDigits > 0 {
		return joinFraction(r.Cell(f.columns[0]), r.Cell(f.columns[1]), f.fractionDigits)
	}
	text := f.join(r, " ")
	clock := r.Cell(f.columns[len(f.columns)-1])
	if f.clockDigits == 0 || clock == "" || len(clock) > f.clockDigits {
		return text
	}
	digits := strings.Repeat("0", f.clockDigits-len(clock)) + clock + "0000000"
	return strings.TrimSuffix(text, clock) + digits[:6] + "." + digits[6:9]
}

func (f *timeField) add(file *File, r *record.Record) {
	if f.flaw == nil {
		f.flaw = f.checkReaches(file, r)
	}
	if f.times == nil {
		return
	}
	text := f.text(r)
	if text != f.lastText {
		stamp, _, ok := timestamp.Parse(text)
		if !ok {
			f.times = nil
			f.flaw = cmp.Or(f.flaw, lines.At(file.name, r.Line, events.UnreadableTime(text)))
			return
		}
		f.lastText = text
		f.lastStamp = stamp
	}
	f.times.Add(f.lastStamp)
}
