// Package rawlog reads logs of free text, in which each entry is an event. An entry is a
// line, with any that continue it.
//
// [Detect] recognises such a log, and a [Gatherer] collects its events.
package rawlog

import (
	"context"
	"io"
	"slices"

	"github.com/flexgo/flexgo/framework/task"
	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A Gatherer collects the entries of one or more raw logs.
type Gatherer struct {
	grouping  events.Grouping
	mining    events.Mining
	wantsTime bool
	report    *events.Report

	log     *events.Log
	matcher *events.Matcher
	trial   []template.Template // by which the parsers mask

	// These belong to the current file.
	name   string
	layout *layout
	entry  entry
	stamp  timestamp.Stamp // an entry that has no time takes the last
}

// NewGatherer returns a gatherer that notes in the report what it leaves out.
// Unless it wants times, events keep the order of the files.
func NewGatherer(grouping events.Grouping, mining events.Mining, wantsTime bool, report *events.Report) *Gatherer {
	log := &events.Log{
		Places:          new(events.Places),
		IDs:             &events.Texts{Verbatim: true},
		Names:           &events.Texts{Verbatim: true},
		IsChronological: true,
	}
	if mining.Version1 == nil {
		log.Messages = events.NewMessages(mining)
	}
	return &Gatherer{
		grouping:  grouping,
		mining:    mining,
		wantsTime: wantsTime,
		report:    report,
		log:       log,
		matcher:   events.NewMatcher(grouping, log.IDs),
	}
}

// Log returns what has been gathered.
func (g *Gatherer) Log() *events.Log { return g.log }

// Read adds the entries of a file, which opens with the given lines.
func (g *Gatherer) Read(ctx context.Context, opening []lines.Line, scanner *lines.Scanner) error {
	g.beginFile(scanner.Name(), opening)
	// One batch is read while the one before it is parsed, and the one before that is added.
	var batches [3]batch
	var ended error
	for turn := 0; ended == nil; turn++ {
		adding := &batches[turn%3]
		parsing := &batches[(turn+1)%3]
		reading := &batches[(turn+2)%3]
		err := task.Each(ctx, 2+partsPerBatch, func(_ context.Context, job int) error {
			switch job {
			case 0:
				return g.addBatch(adding)
			case 1:
				reading.fill(scanner, parsing.ended)
			default:
				g.parse(parsing, job-2)
			}
			return nil
		})
		if err != nil {
			return err
		}
		g.tryMining(ctx)
		ended = adding.ended
	}
	if ended != io.EOF {
		return ended
	}
	return g.endEntry()
}

// tryMining lets the parsers mask the slots that have turned out to be open.
func (g *Gatherer) tryMining(ctx context.Context) {
	if g.log.Messages == nil {
		return
	}
	if trial, isNew := g.log.Messages.Trial(ctx, g.log.Names); isNew {
		g.trial = trial
		g.layout.dropParsers()
	}
}

func (g *Gatherer) addBatch(b *batch) error {
	for i := range b.lines {
		if err := g.addLine(&b.lines[i]); err != nil {
			return err
		}
	}
	// The last entry may go on in the next batch, and must outlive this one.
	g.entry.first.message.Values = slices.Clone(g.entry.first.message.Values)
	return nil
}

// beginFile learns the layout of a file. The first file that has times begins the log's column of them.
func (g *Gatherer) beginFile(name string, opening []lines.Line) {
	g.log.Places.BeginFile(name)
	g.name = name
	g.layout = g.learnLayout(opening)
	g.entry = entry{}
	g.stamp = timestamp.Stamp{}
	if g.wantsTime && g.layout.locator != nil && g.log.Times == nil {
		g.log.Times = new(timestamp.Column)
		for range g.log.Places.Len() {
			g.log.Times.Add(timestamp.Stamp{})
		}
	}
}

func (g *Gatherer) addLine(l *line) error {
	if g.mining.Version1 != nil {
		return g.addVersion1(l)
	}
	if g.entry.continuesWith(l) {
		g.entry.add(l)
		return nil
	}
	err := g.endEntry()
	g.entry.begin(l)
	return err
}

// endEntry adds the entry that has been read so far, if there is one.
func (g *Gatherer) endEntry() error {
	e := &g.entry
	if e.first.number == 0 {
		return nil
	}
	if len(e.further) > 0 {
		text := e.text()
		g.withParser(func(parser *template.Parser) {
			parsed := parser.Parse(e.first.ids.Mask(text), nil)
			e.first.message = events.Message{Shape: parsed.Shape, Values: parsed.Values, Text: text}
		})
	}
	return g.addRows(&e.first, e.further)
}

// addRows gives each trace that an entry belongs to a row. Further has the numbers of its lines after the first.
func (g *Gatherer) addRows(l *line, further []int) error {
	if l.hasTime {
		g.stamp = g.layout.locator.SinceFirstStart(l.stamp)
	}
	if g.grouping.Span > 0 && g.stamp == (timestamp.Stamp{}) {
		g.omit(l, further, "no time in the header")
		return nil
	}
	traces, err := g.matcher.Traces(l.ids)
	if err != nil {
		return lines.At(g.name, l.number, err)
	}
	if len(traces) == 0 && !g.mining.ListsRows {
		g.omit(l, further, g.grouping.NoMatch())
		return nil
	}
	if len(traces) == 0 {
		traces = []int32{events.None}
	}
	if l.isBinary {
		return lines.At(g.name, l.number, lines.ErrNotText)
	}
	for _, trace := range traces {
		if err := g.addRow(l, further, trace); err != nil {
			return lines.At(g.name, l.number, err)
		}
	}
	return nil
}

func (g *Gatherer) omit(l *line, further []int, reason string) {
	for range 1 + len(further) {
		g.report.Omit(g.name, l.number, reason)
	}
}

func (g *Gatherer) addRow(l *line, further []int, trace int32) error {
	g.log.Places.Add(l.number)
	g.log.IDs.AddNumber(trace)
	if g.log.Times != nil {
		g.log.Times.Add(g.stamp)
	}
	if err := g.log.AddMessage(l.message); err != nil {
		return err
	}
	if g.mining.ListsRows {
		for _, number := range further {
			g.log.Messages.Continue(number)
		}
	}
	return g.log.CheckSize()
}
