package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/sequence"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// None stands in place of a column's name to leave its role unfilled.
const None = record.None

// Options describe how a file is read. Whatever they leave open is settled from the file, so the zero value
// reads most. The settled options are a set's [Set.Reading], which a model stores for its later files.
type Options struct {
	Format Format
	// Separator stands between the fields of a line: one character, or "tab".
	Separator string

	// Each of these names a column, or several with commas between them.
	IDColumn    string
	EventColumn string
	TimeColumn  string // with [None], events keep the order of the file
	// TraceColumn holds a whole trace in each row, and WeightColumn says how often that trace occurred.
	TraceColumn  string
	WeightColumn string
	// TraceSeparator stands between the symbols of a cell that holds a whole trace: any text, "tab" or "space".
	TraceSeparator string

	// IDPattern finds ids in a line: its first group if it has one, or else all that it matches.
	IDPattern string
	// Window cuts events into traces: "20" of them each, or "5m" of time.
	Window string
	// WindowStep is how many events each window begins after the one before. Zero stands for 1.
	WindowStep int

	// DateOrder is one of [DateOrders], for dates such as 01/02/03.
	DateOrder string
	// TimeUnit is one of [TimeUnits], for times that are numbers.
	TimeUnit string

	// Masks are regular expressions. What they match in a message, or their first group, is a value and never shown.
	Masks []string
	// The values of the fields that KeepFields names are always part of a mined event, and those of DropFields never.
	// A field's name is its key or its column, or else the word before it.
	KeepFields, DropFields []string
	// StoresRare lets a model hold, as text, the mined events that only a trace or two back.
	StoresRare bool

	// The rest of the description is only ever settled, and takes effect through Like.

	// Templates are tried on a message before any are mined. They are nil if the events are no messages.
	Templates *Catalogue
	// LifecycleColumn has the stages that are part of the events, as in weld+start.
	// UnmarkedStage, if set, is the one stage that all events had. Only other stages are then added.
	LifecycleColumn string
	UnmarkedStage   string
	// OverrulesDetection says that the file looked like another format than it was said to have.
	// Later files are then read in that format whatever they look like.
	OverrulesDetection bool
	// Version1 marks the reading of a model file of that version, which stored only what the user had set.
	// The rest follows that version's rules: columns go by their names alone, and raw logs keep their order.
	Version1 bool

	// Like, if set, is how a related file was read. It supplies what is not given here.
	Like *Options
	// Warn, if set, hears of oddities.
	Warn func(message string)

	// listsLines is set by [ReadLines].
	listsLines bool
}

var (
	// DateOrders are the values of [Options.DateOrder].
	DateOrders = []string{"dmy", "mdy", "ymd"}
	// TimeUnits are the values of [Options.TimeUnit]. The last two are a spreadsheet's days and .NET's ticks.
	TimeUnits = []string{"s", "ms", "us", "ns", "excel", "ticks"}
)

// Check says what is wrong with the options, whatever the file.
func (o Options) Check() error {
	separator := o.separator()
	switch {
	case o.Format != "" && !slices.Contains(Formats, string(o.Format)):
		return fmt.Errorf("unknown format %q", o.Format)
	case o.Separator != "" && (separator == 0 || strings.IndexByte("\"\n\r", separator) >= 0):
		return fmt.Errorf("separator must be one character other than a quote, or tab, not %q", o.Separator)
	case strings.ContainsAny(o.TraceSeparator, "\"\n\r"):
		return fmt.Errorf("trace_separator cannot have a quote or a line break, as %q does", o.TraceSeparator)
	case o.DateOrder != "" && !slices.Contains(DateOrders, o.DateOrder):
		return fmt.Errorf("date_order must be one of %q, not %q", DateOrders, o.DateOrder)
	case o.TimeUnit != "" && !slices.Contains(TimeUnits, o.TimeUnit):
		return fmt.Errorf("time_unit must be one of %q, not %q", TimeUnits, o.TimeUnit)
	}
	if _, err := events.NewGrouping(o.IDPattern, o.Window, o.WindowStep); err != nil {
		return err
	}
	if o.IDPattern != "" && o.IDColumn != "" {
		return errors.New("choose one of id_column and id_pattern")
	}
	_, err := template.NewRules(o.Masks, o.KeepFields, o.DropFields)
	return cmp.Or(err, o.Templates.Check(), o.checkRulesAgainstModel())
}

// Overlap returns the most windows that share one event, which is 1 unless windows slide. The options may be nil.
func (o *Options) Overlap() int {
	if o == nil {
		return 1
	}
	grouping := o.grouping()
	if grouping.Step >= grouping.Size {
		return 1
	}
	return (grouping.Size + grouping.Step - 1) / grouping.Step
}

// grouping parses options that have passed [Options.Check].
func (o Options) grouping() events.Grouping {
	grouping, _ := events.NewGrouping(o.IDPattern, o.Window, o.WindowStep)
	return grouping
}

func (o Options) groups() bool { return o.IDPattern != "" || o.Window != "" }

func (o Options) namesColumns() bool {
	return cmp.Or(o.IDColumn, o.EventColumn, o.TraceColumn) != "" ||
		o.roles().Time != "" && o.roles().Time != None || o.roles().Weight != "" && o.roles().Weight != None
}

func (o Options) roles() record.Roles {
	noneOr := func(column string) string {
		if strings.EqualFold(column, None) {
			return None
		}
		return column
	}
	return record.Roles{
		ID:        o.IDColumn,
		Event:     o.EventColumn,
		Time:      noneOr(o.TimeColumn),
		Trace:     o.TraceColumn,
		Weight:    noneOr(o.WeightColumn),
		Lifecycle: o.LifecycleColumn,
	}
}

func (o Options) spelling() timestamp.Spelling {
	spelling := timestamp.Spelling{Order: timestamp.Order(o.DateOrder), Unit: timestamp.Unit(o.TimeUnit)}
	if o.TimeUnit == "" && o.Like != nil {
		spelling.Unit = timestamp.Unit(o.Like.TimeUnit)
		spelling.UnitIsUsual = true
	}
	return spelling
}

// separator returns the character that Separator names, or 0.
func (o Options) separator() byte {
	text := unnameSeparator(o.Separator)
	if len(text) != 1 {
		return 0
	}
	return text[0]
}

// traceSeparator returns TraceSeparator as package sequence takes it.
func (o Options) traceSeparator() string {
	if o.TraceSeparator == " " || strings.EqualFold(o.TraceSeparator, sequence.SpaceSeparator) {
		return sequence.SpaceSeparator
	}
	return unnameSeparator(o.TraceSeparator)
}

func unnameSeparator(name string) string {
	if name == `\t` || strings.EqualFold(name, "tab") {
		return "\t"
	}
	return name
}

func nameSeparator(text string) string {
	if text == "\t" {
		return "tab"
	}
	return text
}

func (o Options) warn(oddity error) {
	if o.Warn != nil {
		o.Warn(oddity.Error())
	}
}
