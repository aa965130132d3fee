package events

import (
	"math"
	"slices"
	"time"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// Steps counts how the time changes from rows to later rows.
type Steps struct{ Rises, Falls, Ties int }

// Changes returns the number of steps at which the time changes.
func (s Steps) Changes() int { return s.Rises + s.Falls }

// Disorder returns the number of steps that go against most others.
func (s Steps) Disorder() int { return min(s.Rises, s.Falls) }

// RunsOneWay reports whether the rows are in order, oldest or newest first, but for a few.
func (s Steps) RunsOneWay() bool { return 10*s.Disorder() <= s.Changes() }

func (s *Steps) count(before, after int64, period time.Duration) {
	switch {
	case period > 0 && time.Duration(after-before).Abs() > period/2:
		// The step may as well be a short one the other way, across midnight or New Year.
	case after > before:
		s.Rises++
	case after < before:
		s.Falls++
	default:
		s.Ties++
	}
}

// A Trend says how some times run.
type Trend struct {
	// Steps are those from each row to the next row of the same trace.
	Steps
	// DayChanges counts those that lead to another day, and Untimed the rows that have no time.
	DayChanges, Untimed int
	// HasReversal says that some file begins with its newest row. Its steps are counted from its end.
	HasReversal bool
	// HasAmbiguousFall says that times without dates or years step back within a trace,
	// in a way that may be disorder, or a step on into the next day or year.
	HasAmbiguousFall bool

	// long has the steps within traces that take more than [lateness]. acrossLong has
	// the shorter ones between whose rows the file, in other traces, takes such a step.
	long, acrossLong Steps
	// overall has the steps from each row to the next, whatever their traces.
	overall Steps
	// distance sums the lengths of the steps within traces, and span is that of all the times.
	distance, span float64
}

// IsScattered reports whether the times of one trace lie about as far apart as any two do. They
// are then no times of its events, but something like the birthdays of those who did the work.
func (t Trend) IsScattered() bool {
	// Two values that are drawn evenly from a span lie a third of it apart.
	const tooManyForChance, farApart = 10, 0.15
	return t.Changes() >= tooManyForChance && t.distance > farApart*t.span*float64(t.Changes())
}

// isNewestFirst wants more than a stray fall, since reversing a file also turns round all its ties.
func (t Trend) isNewestFirst() bool {
	const mostUntimedPerFall, fewFalls = 20, 3
	isBorneOut := t.Falls >= max(t.Ties, fewFalls) || t.overall.Falls > t.overall.Rises
	return t.Falls > t.Rises && t.RunsOneWay() && isBorneOut && t.Untimed <= mostUntimedPerFall*t.Falls
}

// Trend returns the trend of some times over the whole log.
func (l *Log) Trend(reading timestamp.Reading) Trend {
	total := Trend{span: timestamp.Span(reading.Times)}
	for _, trend := range l.trendsByFile(reading) {
		if trend.isNewestFirst() {
			trend.Rises, trend.Falls = trend.Falls, trend.Rises
			trend.long.Falls = trend.long.Rises
			trend.acrossLong.Falls = trend.acrossLong.Rises
			total.HasReversal = true
		}
		if trend.acrossLong.Falls > 0 || trend.long.Falls > 0 && !trend.showsMidnights(reading.Period) {
			total.HasAmbiguousFall = true
		}
		total.Rises += trend.Rises
		total.Falls += trend.Falls
		total.Ties += trend.Ties
		total.DayChanges += trend.DayChanges
		total.Untimed += trend.Untimed
		total.distance += trend.distance
	}
	return total
}

func (l *Log) trendsByFile(reading timestamp.Reading) []Trend {
	trends := make([]Trend, len(l.Places.Files))
	lastRows := slices.Repeat([]int32{None}, len(l.IDs.Distinct)) // by trace: the last that has a time
	for file := range trends {
		trends[file] = l.trendOfFile(file, reading, lastRows)
	}
	return trends
}

func (l *Log) trendOfFile(file int, reading timestamp.Reading, lastRows []int32) Trend {
	var t Trend
	first, end := l.Places.Rows(file)
	previous := int64(timestamp.Missing)
	lastLongStep := first // the row at which it ended
	for row := first; row < end; row++ {
		trace := l.traceOf(row)
		now := reading.Times[row]
		if trace == None {
			continue
		}
		if now == timestamp.Missing {
			t.Untimed++
			continue
		}
		if previous != timestamp.Missing {
			t.overall.count(previous, now, reading.Period)
			if isLongStep(previous, now, reading.Period) {
				lastLongStep = row
			}
		}
		if int(lastRows[trace]) >= first {
			before := reading.Times[lastRows[trace]]
			t.count(before, now, reading.Period)
			if isLongStep(before, now, reading.Period) {
				t.long.count(before, now, reading.Period)
			} else if lastLongStep > int(lastRows[trace]) {
				t.acrossLong.count(before, now, reading.Period)
			}
			t.distance += math.Abs(float64(now) - float64(before))
			if now/int64(timestamp.Day) != before/int64(timestamp.Day) {
				t.DayChanges++
			}
		}
		previous = now
		lastRows[trace] = int32(row)
	}
	return t
}

// Contradict reports whether two columns of times put some pair of events of one trace in opposite orders.
func (l *Log) Contradict(a, b timestamp.Reading) bool {
	a.Times = slices.Clone(a.Times)
	b.Times = slices.Clone(b.Times)
	newOrder(l, b, Options{}) // for its unwrapping of the times
	sorted := newOrder(l, a, Options{})
	for _, trace := range sorted.traces {
		// These are b's latest times among the rows that a puts strictly earlier, and among all rows so far.
		latestBefore := int64(timestamp.Missing)
		latest := latestBefore
		current := int64(timestamp.Missing)
		for _, row := range sorted.rowsOf(trace) {
			if a.Times[row] == timestamp.Missing || b.Times[row] == timestamp.Missing {
				continue
			}
			if a.Times[row] != current {
				current = a.Times[row]
				latestBefore = latest
			}
			if b.Times[row] < latestBefore {
				return true
			}
			latest = max(latest, b.Times[row])
		}
	}
	return false
}
