package events

import (
	"cmp"
	"iter"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// An order is the rows of a log, trace by trace, as one reading of its times sorts them.
type order struct {
	log     *Log
	reading timestamp.Reading // with no times if the log has none
	// version1 sorts as for a model of that version: see [Options.Version1].
	version1 bool

	trends []Trend // by file
	traces []int32 // in the order of their first rows
	rows   []int32
	starts []int32 // by trace: where its rows begin, and after them where the last one's end

	reordered int
	scratch   []timedRow
}

func newOrder(log *Log, reading timestamp.Reading, opts Options) *order {
	o := &order{log: log, reading: reading, version1: opts.Version1}
	if reading.Times == nil {
		o.trends = make([]Trend, len(log.Places.Files))
		o.group()
		return o
	}
	o.trends = log.trendsByFile(reading)
	o.group()
	// Rows that are only listed, and that nothing groups, are no trace to be put in order.
	if opts.Mining.ListsRows && !opts.Grouping.IsSet() && len(o.traces) == 1 {
		return o
	}
	for _, trace := range o.traces {
		o.sort(o.rowsOf(trace))
	}
	return o
}

func (o *order) rowsOf(trace int32) []int32 { return o.rows[o.starts[trace]:o.starts[trace+1]] }

// isReversed reports whether a file is read from its end. Sorting alone would leave its ties the wrong way round.
func (o *order) isReversed(file int) bool { return o.trends[file].isNewestFirst() && !o.version1 }

// oldestFirst yields the rows that are not left out, with their traces, in the order of the files.
func (o *order) oldestFirst() iter.Seq2[int, int32] {
	return func(yield func(row int, trace int32) bool) {
		for file := range o.log.Places.Files {
			first, end := o.log.Places.Rows(file)
			isReversed := o.isReversed(file)
			for i := range end - first {
				row := first + i
				if isReversed {
					row = end - 1 - i
				}
				trace := o.log.traceOf(row)
				if trace != None && !yield(row, trace) {
					return
				}
			}
		}
	}
}

// group brings each trace's rows together, by a counting sort.
func (o *order) group() {
	o.starts = make([]int32, len(o.log.IDs.Distinct)+1)
	for _, trace := range o.oldestFirst() {
		if o.starts[trace+1] == 0 && !o.log.ListsTraces {
			o.traces = append(o.traces, trace)
		}
		o.starts[trace+1]++
	}
	for trace := range int32(len(o.log.IDs.Distinct)) {
		o.starts[trace+1] += o.starts[trace]
		if o.log.ListsTraces {
			o.traces = append(o.traces, trace)
		}
	}
	o.rows = make([]int32, o.starts[len(o.starts)-1])
	free := slices.Clone(o.starts)
	for row, trace := range o.oldestFirst() {
		o.rows[free[trace]] = int32(row)
		free[trace]++
	}
}

// A timedRow is a row with the time by which it is sorted.
type timedRow struct {
	time int64
	row  int32
}

// byTime compares rows by their times, and equal times by the log's counters if it has any.
func (o *order) byTime(a, b timedRow) int {
	if a.time != b.time || o.log.Counters == nil {
		return cmp.Compare(a.time, b.time)
	}
	return cmp.Compare(o.log.Counters[a.row], o.log.Counters[b.row])
}

// sort puts one trace's rows in the order of their times. Ties keep the order of the file.
func (o *order) sort(rows []int32) {
	if len(rows) < 2 || o.isPlainlySorted(rows) {
		return
	}
	timed, hasGaps := o.withTimes(rows)
	if timed[0].time == timestamp.Missing || hasGaps && o.version1 {
		return
	}
	runs := o.splitByFile(timed)
	wasSorted := true
	for _, run := range runs {
		o.followClock(run, runs[0][0].time)
		wasSorted = wasSorted && slices.IsSortedFunc(run, o.byTime)
	}
	if !wasSorted {
		o.reordered++
	}
	if len(runs) > 1 {
		// Where one file ends and the next begins within one second, the earlier file's rows come first.
		slices.SortStableFunc(runs, func(a, b []timedRow) int {
			return cmp.Or(o.byTime(a[0], b[0]), o.byTime(a[len(a)-1], b[len(b)-1]))
		})
		timed = slices.Concat(runs...)
	}
	slices.SortStableFunc(timed, o.byTime)
	for i, entry := range timed {
		rows[i] = entry.row
	}
}

// isPlainlySorted reports whether rows have nothing to be sorted or unwrapped, as most have not.
func (o *order) isPlainlySorted(rows []int32) bool {
	times := o.reading.Times
	for i := 1; i < len(rows); i++ {
		if times[rows[i]] < times[rows[i-1]] {
			return false
		}
	}
	spansFiles := o.log.Places.Of(int(rows[0])).File != o.log.Places.Of(int(rows[len(rows)-1])).File
	return !spansFiles && o.log.Counters == nil
}

// withTimes pairs rows with their times. A row that has none takes the time before it, so that it keeps its place.
func (o *order) withTimes(rows []int32) (timed []timedRow, hasGaps bool) {
	// Before the first time, that is the earliest. Times that go round have none, so there it is the first.
	last := int64(timestamp.Missing)
	for _, row := range rows {
		t := o.reading.Times[row]
		if t != timestamp.Missing && (last == timestamp.Missing || t < last && o.reading.Period == 0) {
			last = t
		}
	}
	o.scratch = slices.Grow(o.scratch[:0], len(rows))
	for _, row := range rows {
		if o.reading.Times[row] == timestamp.Missing {
			hasGaps = true
		} else {
			last = o.reading.Times[row]
		}
		o.scratch = append(o.scratch, timedRow{time: last, row: row})
	}
	return o.scratch, hasGaps
}

func (o *order) fileOf(entry timedRow) int32 { return o.log.Places.Of(int(entry.row)).File }

// continues reports whether a file's rows go on from those of another. The parts of a rotated
// log do, which matters only if their times cannot show it.
func (o *order) continues(file, other int32) bool {
	logs := o.log.Places.logs
	return file == other || o.reading.Period > 0 && logs[file] == logs[other]
}

func (o *order) splitByFile(timed []timedRow) [][]timedRow {
	var runs [][]timedRow
	for len(timed) > 0 {
		file := o.fileOf(timed[0])
		length := slices.IndexFunc(timed, func(entry timedRow) bool { return !o.continues(file, o.fileOf(entry)) })
		if length < 0 {
			length = len(timed)
		}
		runs = append(runs, timed[:length])
		timed = timed[length:]
	}
	return runs
}
