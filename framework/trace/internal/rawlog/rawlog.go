// Package rawlog reads logs of free text, in which each entry is an event. An entry is a line, with any that continue it.
//
// [Detect] recognises such a log, and a [Gatherer] collects its events.
package rawlog

import (
	"context"
	"io"
	"strings"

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
	parser  *template.Parser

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
		parser:    template.NewParser(mining.Rules),
	}
}

// Log returns what has been gathered.
func (g *Gatherer) Log() *events.Log { return g.log }

// Read adds the entries of a file, which opens with the given lines.
func (g *Gatherer) Read(ctx context.Context, opening []lines.Line, scanner *lines.Scanner) error {
	g.beginFile(scanner.Name(), opening)
	var b batch
	for {
		ended := b.fill(scanner)
		if err := g.parse(ctx, b.lines); err != nil {
			return err
		}
		for i := range b.lines {
			if err := g.addLine(&b.lines[i]); err != nil {
				return err
			}
		}
		if ended == io.EOF {
			return g.endEntry()
		}
		if ended != nil {
			return ended
		}
	}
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
	if text := e.text(); text != e.first.message.Text {
		var parsed template.Parsed
		g.layout.parse(g.parser, &parsed, e.first.ids.Mask(text))
		e.first.message = events.Message{Shape: string(parsed.Shape), Values: string(parsed.Values), Text: text}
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
	if len(traces) == 0 && err == nil {
		if !g.mining.ListsRows {
			g.omit(l, further, g.grouping.NoMatch())
			return nil
		}
		traces = []int32{events.None}
	}
	if strings.IndexByte(l.message.Text, 0) >= 0 {
		err = lines.ErrNotText
	}
	for _, trace := range traces {
		if err == nil {
			err = g.addRow(l, further, trace)
		}
	}
	if err != nil {
		return lines.At(g.name, l.number, err)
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
