package rawlog

import (
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A layout is how the entries of one file begin.
type layout struct {
	locator *timestamp.Locator // nil if the file has no times
	// isTimed says that each entry has a time, so that a line with none continues one.
	isTimed bool
	header  header.Header
	// hasLevels says that the header has a severity.
	hasLevels bool
	// parsers has those that no thread is using. They are kept, since each remembers the lines that it has seen.
	parsers chan *template.Parser
}

// learnLayout returns that of a file which opens with the given lines.
func (g *Gatherer) learnLayout(opening []lines.Line) *layout {
	const leastTimed = 0.2 // of the lines that are not indented; the rest may be those of stack traces
	texts := make([]string, len(opening))
	for i, line := range opening {
		texts[i] = clean(string(line.Text))
	}
	l := &layout{locator: timestamp.Locate(texts)}
	if g.mining.Version1 != nil {
		return l
	}
	var timed, unindented []string
	for i, text := range texts {
		text = g.grouping.FindIDs(text).Mask(text)
		if _, hasTime := l.locator.Find(texts[i]); hasTime {
			timed = append(timed, text)
		}
		if !opening[i].IsIndented {
			unindented = append(unindented, text)
		}
	}
	l.isTimed = len(timed) > 0 && float64(len(timed)) >= leastTimed*float64(len(unindented))
	firstLines := unindented
	if l.isTimed {
		firstLines = timed
	}
	l.header = g.log.Messages.Headers.Of(firstLines, g.mining.Rules)
	l.hasLevels = slices.Contains(l.header, header.Level)
	l.dropParsers()
	return l
}

func (l *layout) dropParsers() { l.parsers = make(chan *template.Parser, partsPerBatch+1) }

// withParser calls a function with a parser that no other thread is using.
func (g *Gatherer) withParser(use func(parser *template.Parser)) {
	var parser *template.Parser
	select {
	case parser = <-g.layout.parsers:
	default:
		parser = template.NewParser(g.mining.Rules, g.layout.header)
		parser.MaskBy(g.trial)
	}
	use(parser)
	g.layout.parsers <- parser
}

// opensEntry reports whether a line has the surest sign of a new entry that the file offers.
func (l *layout) opensEntry(first *line, severity string) bool {
	switch {
	case l.isTimed:
		return first.hasTime
	case l.hasLevels:
		return severity != ""
	}
	// Numbers may be padded on their left.
	text := first.message.Text
	return !first.isIndented || text != "" && '0' <= text[0] && text[0] <= '9'
}
