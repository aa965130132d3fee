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
	l.header = g.log.Messages.Headers.Of(firstLines, g.parser)
	return l
}

// parse appends the message of an entry, and returns its severity.
func (l *layout) parse(parser *template.Parser, to *template.Parsed, text string) string {
	cut := l.header.Cut(parser.Tokens(text))
	parser.AppendMessage(to, cut.Severity, cut.Message)
	return cut.Severity
}

// opensEntry reports whether a line has the surest sign of a new entry that the file offers.
func (l *layout) opensEntry(first *line, severity string) bool {
	switch {
	case l.isTimed:
		return first.hasTime
	case slices.Contains(l.header, header.Level):
		return severity != ""
	}
	// Numbers may be padded on their left.
	text := first.message.Text
	return !first.isIndented || text != "" && '0' <= text[0] && text[0] <= '9'
}
