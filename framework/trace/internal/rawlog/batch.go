package rawlog

import (
	"strings"
	"unicode/utf8"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A line is all that can be told of one without looking at its neighbours.
type line struct {
	number     int
	isIndented bool
	// message is the line as an entry of its own.
	message  events.Message
	ids      events.IDs
	stamp    timestamp.Stamp
	hasTime  bool
	isBinary bool
	// opensEntry says that the line begins as the log's entries do.
	opensEntry bool
}

// partsPerBatch is how many threads can parse at once.
const partsPerBatch = 16

// A batch is the lines that are parsed together.
type batch struct {
	lines []line
	// ended is the error after the last line, which may be [io.EOF].
	ended error

	ends   []int                 // by line, in the texts of all together
	values [partsPerBatch][]byte // of the lines of each part
}

// fill replaces the batch with the next lines, unless an error has ended the one before.
func (b *batch) fill(scanner *lines.Scanner, ended error) {
	const firstBytes, batchBytes = 1 << 16, 1 << 20 // most files are small
	const roomForLastLine = 1 << 12
	size := firstBytes
	if b.ends != nil {
		size = batchBytes
	}
	var texts strings.Builder
	if ended == nil {
		texts.Grow(size)
	}
	b.lines = b.lines[:0]
	b.ends = b.ends[:0]
	b.ended = ended
	for texts.Len() < size-roomForLastLine && b.ended == nil {
		var next lines.Line
		next, b.ended = scanner.Next()
		if b.ended == nil {
			texts.Write(next.Text)
			b.lines = append(b.lines, line{number: next.Number, isIndented: next.IsIndented})
			b.ends = append(b.ends, texts.Len())
		}
	}
	start := 0
	for i, end := range b.ends {
		b.lines[i].message.Text = texts.String()[start:end]
		start = end
	}
}

// parse fills in the lines of one part of a batch, which have only their texts.
func (g *Gatherer) parse(b *batch, part int) {
	own := b.lines[part*len(b.lines)/partsPerBatch : (part+1)*len(b.lines)/partsPerBatch]
	if g.mining.Version1 != nil {
		g.parseVersion1(own)
		return
	}
	g.withParser(func(parser *template.Parser) {
		values := b.values[part][:0]
		for i := range own {
			l := &own[i]
			text := clean(l.message.Text)
			parsed := parser.Parse(g.inspect(l, text), values)
			l.message = events.Message{Shape: parsed.Shape, Values: parsed.Values[len(values):], Text: text}
			l.opensEntry = g.layout.opensEntry(l, parsed.Severity)
			values = parsed.Values
		}
		b.values[part] = values
	})
}

// inspect notes the ids and the time in a line's text, and returns the text with its ids masked.
func (g *Gatherer) inspect(l *line, text string) string {
	l.isBinary = strings.IndexByte(text, 0) >= 0
	l.ids = g.grouping.FindIDs(text)
	l.stamp, l.hasTime = g.layout.locator.Find(text)
	return l.ids.Mask(text)
}

// asText replaces the bytes that are not UTF-8, since logs quote whatever they were sent.
func asText(line string) string {
	if utf8.ValidString(line) {
		return line // which is found many times faster
	}
	return strings.ToValidUTF8(line, "\ufffd")
}

func clean(line string) string { return template.WithoutColours(asText(line)) }
