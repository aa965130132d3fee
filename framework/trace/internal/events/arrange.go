package events

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
	"github.com/flexgo/flexgo/internal/advice"
)

// Options say how to arrange a log.
type Options struct {
	Grouping Grouping
	Spelling timestamp.Spelling
	// Mining says how the templates of messages are found.
	Mining Mining
	// Version1 orders events as a model file of version 1 expects: no file is read from its end, times
	// are compared to the microsecond, and a trace with a gap in its times keeps the order of the file.
	Version1 bool
}

// Arranged is the events of a log in their final order. [Arranged.Next] cuts them into traces.
type Arranged struct {
	// Events has the index of each event's name in Names.
	Events []int32
	Names  []string
	// Times has each event's nanoseconds since 1970, or [timestamp.Missing]. It is nil if none has a time.
	Times  []int64
	Places []Place
	Files  []string

	// Spelling is what the times turned out to mean. If AssumesOrder, another order of dates fits as well.
	Spelling     timestamp.Spelling
	AssumesOrder bool
	// Mined is what was learned of the messages, if the events are such.
	Mined *Mined

	listed   *order // only if the rows are to be listed
	grouping Grouping
	period   time.Duration
	whole    []Trace // the traces that have yet to be yielded, before windows are cut
	position int     // where the next window of the first of them begins
}

// Arrange groups and orders the events of a log. It notes in the report what it leaves out or moves.
func Arrange(ctx context.Context, log *Log, opts Options, report *Report) (*Arranged, error) {
	omitIncomplete(log, report)
	sorted, isAssumed, err := settleOrder(log, opts)
	if err != nil {
		return nil, err
	}
	a := &Arranged{
		Names:        log.Names.Distinct,
		Files:        log.Places.Files,
		Spelling:     sorted.reading.Spelling,
		AssumesOrder: isAssumed,
		grouping:     opts.Grouping,
		period:       sorted.reading.Period,
	}
	if log.AreCounters {
		a.Spelling = timestamp.Spelling{}
	}
	if log.Messages != nil {
		a.Mined, err = mine(ctx, sorted, opts)
		if err != nil {
			return nil, err
		}
		a.Names = a.Mined.names()
	}
	if opts.Mining.ListsRows {
		a.listed = sorted
	}
	a.copyEvents(sorted)

	report.Reordered = sorted.reordered
	for file, trend := range sorted.trends {
		report.Untimed += trend.Untimed
		if sorted.isReversed(file) {
			report.NewestFirst++
		}
	}
	if opts.Grouping.Span > 0 && len(a.Events) > 0 && (a.Times == nil || report.Untimed > 0) {
		return nil, errNeedsTimes(sorted)
	}
	return a, nil
}

func errNeedsTimes(sorted *order) error {
	row := slices.Index(sorted.reading.Times, timestamp.Missing)
	return sorted.log.Places.At(max(row, 0), advice.Errorf(
		"windows of time need a time for each event; choose one with %s", advice.Name("time_column")))
}

func omitIncomplete(log *Log, report *Report) {
	for row := range log.Places.Len() {
		if log.traceOf(row) != None {
			continue
		}
		reason := "no event"
		if log.IDs.At(row) == None {
			reason = "no id"
		}
		place := log.Places.Of(row)
		report.Omit(log.Places.Files[place.File], int(place.Line), reason)
	}
}

// settleOrder sorts the log by the reading of its times that the evidence supports. Dates that can be read
// in several ways are a problem only if the order of events depends on it; otherwise one way is assumed.
func settleOrder(log *Log, opts Options) (sorted *order, isAssumed bool, err error) {
	if log.Times == nil {
		return newOrder(log, timestamp.Reading{}, opts), false, nil
	}
	readings, err := log.Times.Readings(opts.Spelling)
	if misfit, ok := errors.AsType[*timestamp.MisfitError](err); ok {
		return nil, false, log.Places.At(misfit.Row, explainMisfit(misfit))
	}
	readings = dropDisorderly(log, readings)
	for _, reading := range readings {
		if opts.Version1 {
			truncate(reading.Times, time.Microsecond)
		}
		other := newOrder(log, reading, opts)
		if sorted == nil {
			sorted = other
		} else if !slices.Equal(sorted.rows, other.rows) {
			return nil, false, errAmbiguous(sorted, other)
		}
	}
	return sorted, len(readings) > 1, nil
}

func truncate(times []int64, unit time.Duration) {
	for row, t := range times {
		if t != timestamp.Missing {
			times[row] -= t % int64(unit)
		}
	}
}

// dropDisorderly rules out the readings that would put rows out of order, if another leaves them all in order.
// In a table that takes more rows than chance could explain.
func dropDisorderly(log *Log, readings []timestamp.Reading) []timestamp.Reading {
	const tooManyForChance = 8
	if len(readings) == 1 {
		return readings
	}
	disorder := make(map[timestamp.Order]int)
	least := log.Places.Len()
	for _, reading := range readings {
		disorder[reading.Spelling.Order] = log.Trend(reading).Disorder()
		least = min(least, disorder[reading.Spelling.Order])
	}
	return slices.DeleteFunc(readings, func(reading timestamp.Reading) bool {
		own := disorder[reading.Spelling.Order]
		return log.IsChronological && own > least || least == 0 && own >= tooManyForChance
	})
}

func explainMisfit(misfit *timestamp.MisfitError) error {
	if misfit.IsNumber {
		return advice.Errorf("the time is too large for its unit; choose another with %s", advice.Name("time_unit"))
	}
	return advice.Errorf("the date has its day and month in another order than the rest, or than %s says",
		advice.Name("date_order"))
}

func errAmbiguous(a, b *order) error {
	row := 0
	for a.reading.Times[row] == b.reading.Times[row] {
		row++
	}
	return a.log.Places.At(row, advice.Errorf(
		"the date is ambiguous, and the order of events depends on it; choose %s or %s",
		advice.Set("date_order", string(a.reading.Spelling.Order)),
		advice.Set("date_order", string(b.reading.Spelling.Order))))
}

// eventOf returns the index of a row's event among the names.
func (a *Arranged) eventOf(log *Log, row int) int32 {
	if a.Mined != nil {
		return a.Mined.EventOf[row]
	}
	return log.Names.At(row)
}

func (a *Arranged) copyEvents(sorted *order) {
	log := sorted.log
	a.Events = make([]int32, 0, len(sorted.rows))
	a.Places = make([]Place, 0, len(sorted.rows))
	if sorted.reading.Times != nil && !log.AreCounters {
		a.Times = make([]int64, 0, len(sorted.rows))
	}
	a.whole = make([]Trace, 0, len(sorted.traces))
	for _, number := range sorted.traces {
		trace := Trace{ID: log.IDs.Distinct[number], First: len(a.Events)}
		for _, row := range sorted.rowsOf(number) {
			a.Events = append(a.Events, a.eventOf(log, int(row)))
			a.Places = append(a.Places, log.Places.Of(int(row)))
			if a.Times != nil {
				a.Times = append(a.Times, sorted.reading.Times[row])
			}
		}
		trace.End = len(a.Events)
		if log.Labels != nil {
			trace.Label = &log.Labels[number]
		}
		a.whole = append(a.whole, trace)
	}
}
