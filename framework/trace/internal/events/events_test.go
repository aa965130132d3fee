package events_test

import (
	"cmp"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
	"github.com/flexgo/flexgo/internal/check"
)

// A row has two times, to compare.
type row struct {
	id            string
	time, another int64
}

func drawRows(t *rapid.T) []row {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) row {
		return row{
			id:      rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "id"),
			time:    rapid.Int64Range(0, 5).Draw(t, "time"),
			another: rapid.Int64Range(0, 2).Draw(t, "another time"),
		}
	}), 1, 12).Draw(t, "rows")
}

// logOf puts row i on line i, counting from 0.
func logOf(t check.T, rows []row) *events.Log {
	log := &events.Log{
		Places: new(events.Places),
		IDs:    new(events.Texts),
		Names:  new(events.Texts),
		Times:  new(timestamp.Column),
	}
	log.Places.BeginFile("in")
	for i, r := range rows {
		log.Places.Add(i)
		check.Equal(t, cmp.Or(log.IDs.Add(r.id), log.Names.Add("x")), nil)
		stamp, _, _ := timestamp.Parse(strconv.FormatInt(r.time, 10))
		log.Times.Add(stamp)
	}
	return log
}

func TestArrangingIsAStableSortOfEachTrace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		var report events.Report
		arranged := check.Must(events.Arrange(t.Context(), logOf(t, rows), events.Options{}, &report))

		want := make(map[string][]int32)
		for i, r := range rows {
			want[r.id] = append(want[r.id], int32(i))
		}
		reordered := 0
		byTime := func(a, b int32) int { return cmp.Compare(rows[a].time, rows[b].time) }
		for _, lines := range want {
			if report.NewestFirst > 0 {
				slices.Reverse(lines)
			}
			if !slices.IsSortedFunc(lines, byTime) {
				reordered++
			}
			slices.SortStableFunc(lines, byTime)
		}
		got := make(map[string][]int32)
		for trace, ok := arranged.Next(); ok; trace, ok = arranged.Next() {
			for _, place := range arranged.Places[trace.First:trace.End] {
				got[trace.ID] = append(got[trace.ID], place.Line)
			}
		}
		check.Equal(t, got, want)
		check.Equal(t, report.Reordered, reordered)
	})
}

func TestContradictFindsEveryOppositePair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		var first, second timestamp.Reading
		want := false
		for _, a := range rows {
			first.Times = append(first.Times, a.time)
			second.Times = append(second.Times, a.another)
			for _, b := range rows {
				want = want || a.id == b.id && a.time < b.time && a.another > b.another
			}
		}
		check.Equal(t, logOf(t, rows).Contradict(first, second), want)
	})
}

func TestLimits(t *testing.T) {
	check.Equal(t, events.CheckSize(events.MaxRows-1, events.MaxBytes-1), nil)
	check.Fails(t, events.CheckSize(events.MaxRows, 0), "67108864 events")
	check.Fails(t, events.CheckSize(1, events.MaxBytes), "2 GiB")
}
