package rawlog

import (
	"regexp"

	"github.com/flexgo/flexgo/framework/trace/internal/lines"
)

// For a model file of version 1 each line is an event, and has its name at once.

func (g *Gatherer) parseVersion1(part []line) {
	for i := range part {
		l := &part[i]
		l.message.Shape = g.mining.Version1.Event(g.inspect(l, asText(l.message.Text)))
	}
}

// exceptionLine matches the line of a stack trace that names its exception.
var exceptionLine = regexp.MustCompile(`^(Caused by: )?[\w.$]+(Exception|Error)(:|$)`)

// addVersion1 adds a line. One that names an exception, and has no id, belongs to the traces of the entry above it.
func (g *Gatherer) addVersion1(l *line) error {
	above := &g.entry.first
	switch {
	case len(l.ids) > 0:
		above.ids = l.ids
	case len(above.ids) == 0:
	case exceptionLine.MatchString(l.message.Text):
		l.ids = above.ids
	case lines.MentionsTime([]byte(l.message.Text)):
		above.ids = nil
	}
	return g.addRows(l, nil)
}
