package rawlog

import (
	"context"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/task"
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
	message events.Message
	ids     events.IDs
	stamp   timestamp.Stamp
	hasTime bool
	// opensEntry says that the line begins as the log's entries do.
	opensEntry bool
}

// A batch is the lines that are parsed together, on several threads.
type batch struct {
	lines []line
	texts []byte
	ends  []int // by line, in the texts
}

// fill replaces the batch with the next lines. It returns the error that ended them, if any did.
func (b *batch) fill(scanner *lines.Scanner) (err error) {
	const batchBytes = 1 << 20
	b.lines = b.lines[:0]
	b.texts = b.texts[:0]
	b.ends = b.ends[:0]
	for len(b.texts) < batchBytes {
		var next lines.Line
		next, err = scanner.Next()
		if err != nil {
			break
		}
		b.lines = append(b.lines, line{number: next.Number, isIndented: next.IsIndented})
		b.texts = append(b.texts, next.Text...)
		b.ends = append(b.ends, len(b.texts))
	}
	texts := string(b.texts)
	start := 0
	for i, end := range b.ends {
		b.lines[i].message.Text = texts[start:end]
		start = end
	}
	return err
}

// parse fills in lines that have only their texts.
func (g *Gatherer) parse(ctx context.Context, all []line) error {
	const linesPerPart = 256
	parts := slices.Collect(slices.Chunk(all, linesPerPart))
	return task.Each(ctx, len(parts), func(_ context.Context, part int) error {
		if g.mining.Version1 != nil {
			g.parseVersion1(parts[part])
		} else {
			g.parsePart(parts[part])
		}
		return nil
	})
}

// parsePart is [Gatherer.parse] on one thread. The shapes of all its lines share one string, and so do the values.
func (g *Gatherer) parsePart(part []line) {
	parser := template.NewParser(g.mining.Rules)
	size := len(part) * len(part[0].message.Text)
	parsed := template.Parsed{Shape: make([]byte, 0, min(size, 1<<16))}
	ends := make([][2]int, len(part))
	for i := range part {
		l := &part[i]
		text := clean(l.message.Text)
		l.message.Text = text
		l.ids = g.grouping.FindIDs(text)
		l.stamp, l.hasTime = g.layout.locator.Find(text)
		severity := g.layout.parse(parser, &parsed, l.ids.Mask(text))
		l.opensEntry = g.layout.opensEntry(l, severity)
		ends[i] = [2]int{len(parsed.Shape), len(parsed.Values)}
	}
	shapes := string(parsed.Shape)
	values := string(parsed.Values)
	var start [2]int
	for i, end := range ends {
		part[i].message.Shape = shapes[start[0]:end[0]]
		part[i].message.Values = values[start[1]:end[1]]
		start = end
	}
}

// asText replaces the bytes that are not UTF-8, since logs quote whatever they were sent.
func asText(line string) string { return strings.ToValidUTF8(line, "\ufffd") }

func clean(line string) string { return template.WithoutColours(asText(line)) }
