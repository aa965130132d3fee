package trace

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/rawlog"
	"github.com/flexgo/flexgo/framework/trace/internal/table"
	"github.com/flexgo/flexgo/framework/trace/internal/xes"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/textfile"
)

// gatherEvents reads all files, and makes the reader yield the traces of their events.
// The table is the first file's rows, or nil for XES and raw logs.
func (r *Reader) gatherEvents(ctx context.Context, first *table.File) error {
	opts := r.first.opts
	weights := r.given.roles().Weight
	if weights != "" && weights != None {
		return textfile.PathError(r.first.name, advice.Errorf(
			"%s is for a table that has a whole trace in each row", advice.Name("weight_column")))
	}
	var gathered *events.Gathered
	var err error
	switch r.first.plan.format {
	case XES:
		gathered, err = r.gatherXES(ctx)
	case Log:
		gathered, err = r.gatherRawLogs(ctx)
	default:
		gathered, err = r.gatherTables(ctx, first)
	}
	if err != nil {
		return err
	}
	if err := r.addStages(gathered); err != nil {
		return err
	}
	arranged, err := events.Arrange(ctx, gathered.Log, events.Options{
		Grouping: opts.grouping(),
		Spelling: opts.spelling(),
		Mining:   r.mining,
		Version1: opts.Version1,
	}, &r.report)
	if err != nil {
		return err
	}
	r.noteSettled(gathered, arranged)
	r.warnOfTemplates(arranged)
	if opts.listsLines {
		r.arranged = arranged
	}
	r.fill = newEventStream(arranged).fill
	return nil
}

// eachFile calls read for the current file and for each after it.
func (r *Reader) eachFile(read func(in *input) error) error {
	for {
		if err := read(r.current); err != nil {
			return err
		}
		err := r.advance()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (r *Reader) gatherXES(ctx context.Context) (*events.Gathered, error) {
	opts := r.first.opts
	if r.given.IDPattern != "" || r.given.TraceColumn != "" {
		return nil, textfile.PathError(r.first.name, advice.Errorf("XES lists its own traces, so it takes no %s or %s",
			advice.Name("id_pattern"), advice.Name("trace_column")))
	}
	gatherer := xes.NewGatherer(opts.roles(), opts.Version1)
	if opts.Like != nil {
		gatherer.UsualEvent = opts.Like.EventColumn
	}
	if err := r.eachFile(func(in *input) error { return gatherer.Read(ctx, in.name, in.content) }); err != nil {
		return nil, err
	}
	gathered, err := gatherer.Finish()
	if err != nil {
		return nil, textfile.PathError(r.first.name, err)
	}
	return gathered, nil
}

func (r *Reader) gatherRawLogs(ctx context.Context) (*events.Gathered, error) {
	opts := r.first.opts
	grouping := opts.grouping()
	keepsOrder := opts.roles().Time == None || opts.Version1 && grouping.Span == 0
	gatherer := rawlog.NewGatherer(grouping, r.mining, !keepsOrder, &r.report)
	err := r.eachFile(func(in *input) error { return gatherer.Read(ctx, in.opening, in.scanner()) })
	return &events.Gathered{Log: gatherer.Log(), Roles: opts.roles()}, err
}

func (r *Reader) gatherTables(ctx context.Context, file *table.File) (*events.Gathered, error) {
	gatherer := table.NewGatherer(r.tableOptions(), &r.report)
	for {
		if err := gatherer.Read(ctx, file); err != nil {
			return nil, err
		}
		err := r.advance()
		if err == nil {
			file, err = r.nextTable()
		}
		if err == io.EOF {
			break
		}
		if err != nil {
			return nil, err
		}
	}
	gathered, err := gatherer.Finish(r.given.warn)
	if errors.Is(err, table.ErrNoRoles) && r.first.plan.doubtfulLine > 0 {
		return nil, advice.Errorf("%w; or if line %d is no header, choose %s, or %s with a %s",
			err, r.first.plan.doubtfulLine,
			advice.Set("format", string(Rows)), advice.Set("format", string(Plain)), advice.Name("separator"))
	}
	return gathered, err
}

// addStages makes the lifecycle part of the events where it tells them apart, or where it did for the model.
func (r *Reader) addStages(gathered *events.Gathered) error {
	reading := &r.summary.Reading
	followsModel := r.given.Like != nil && r.given.EventColumn == ""
	switch {
	case followsModel && reading.LifecycleColumn == "":
		return nil
	case followsModel && gathered.Stages == nil && reading.UnmarkedStage == "":
		return textfile.PathError(r.first.name, advice.Errorf(
			"the model's events include their stage from %q, which this file lacks; name its events with %s",
			reading.LifecycleColumn, advice.Name("event_column")))
	case gathered.Stages == nil || len(gathered.Stages.Distinct) == 0 || gathered.Log.Messages != nil:
		return nil
	case !followsModel:
		reading.UnmarkedStage = events.SoleStage(gathered.Stages)
	}
	reading.LifecycleColumn = gathered.Roles.Lifecycle
	events.AddStages(gathered.Log.Names, gathered.Stages, reading.UnmarkedStage)
	return nil
}

// noteSettled records in the summary what the evidence decided.
func (r *Reader) noteSettled(gathered *events.Gathered, arranged *events.Arranged) {
	reading := &r.summary.Reading
	reading.IDColumn = gathered.Roles.ID
	reading.EventColumn = gathered.Roles.Event
	reading.TimeColumn = gathered.Roles.Time
	reading.TimeUnit = cmp.Or(string(arranged.Spelling.Unit), reading.TimeUnit)
	if arranged.Mined != nil {
		reading.Templates = arranged.Mined.Catalogue
		reading.EventColumn = withoutColumns(reading.EventColumn, arranged.Mined.PrivateFields)
	}
	if arranged.AssumesOrder {
		r.summary.AssumedDateOrder = string(arranged.Spelling.Order)
	} else {
		reading.DateOrder = cmp.Or(string(arranged.Spelling.Order), reading.DateOrder)
	}
	r.summary.Events = len(arranged.Events)
	r.summary.HasTimes = arranged.Times != nil
}

// withoutColumns returns a role without some of its columns.
func withoutColumns(role string, dropped []string) string {
	isDropped := func(column string) bool { return slices.Contains(dropped, column) }
	return strings.Join(slices.DeleteFunc(strings.Split(role, ","), isDropped), ",")
}

// An eventStream yields the traces of arranged events.
type eventStream struct {
	arranged *events.Arranged
	details  *details
	// symbols has the symbol of each name, or -1 until its first use. Numbering them so
	// gives the same set however the traces were interleaved.
	symbols []Symbol
}

func newEventStream(arranged *events.Arranged) *eventStream {
	return &eventStream{
		arranged: arranged,
		details:  &details{files: arranged.Files, places: arranged.Places, times: arranged.Times},
		symbols:  slices.Repeat([]Symbol{-1}, len(arranged.Names)),
	}
}

func (s *eventStream) fill(ctx context.Context, set *Set, symbols int) error {
	set.details = s.details
	set.symbols = make([]Symbol, 0, min(symbols, len(s.arranged.Events)))
	for set.Symbols()+set.Len() < symbols && ctx.Err() == nil {
		next, ok := s.arranged.Next()
		if !ok {
			return io.EOF
		}
		if err := set.reserve(next.End - next.First); err != nil {
			return textfile.PathError(s.arranged.Files[0], err)
		}
		for _, name := range s.arranged.Events[next.First:next.End] {
			if s.symbols[name] < 0 {
				s.symbols[name] = set.Alphabet.Add(s.arranged.Names[name])
			}
			set.symbols = append(set.symbols, s.symbols[name])
		}
		set.ends = append(set.ends, len(set.symbols))
		set.offsets = append(set.offsets, int32(next.First))
		set.IDs = append(set.IDs, next.ID)
		if next.Label != nil {
			set.Labels = append(set.Labels, *next.Label)
		}
	}
	return ctx.Err()
}
