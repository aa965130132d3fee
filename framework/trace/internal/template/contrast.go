package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Contraster compares new events with known ones. It is for one goroutine.
type Contraster struct {
	names []string
	// byEnd has the known events by their first piece, and by their last. An event that is like one shares either.
	byEnd     map[string][][]piece
	contrasts map[string]contrast // by event
}

// A contrast is the result of [Contraster.Contrast].
type contrast struct {
	text  string
	usual []string
}

// NewContraster returns one for the names of some known events.
func NewContraster(known []string) *Contraster {
	return &Contraster{names: known, contrasts: make(map[string]contrast)}
}

// Contrast returns the text in which an event differs from the known ones that are most like it, and what those
// have in its place. Where they have only values, that is a wildcard. If none is like it, there are no usual texts.
func (c *Contraster) Contrast(event string) (text string, usual []string) {
	found, isKnown := c.contrasts[event]
	if !isKnown {
		found = c.contrast(pieces(event))
		c.contrasts[event] = found
	}
	return found.text, found.usual
}

func (c *Contraster) contrast(own []piece) contrast {
	if len(own) == 0 {
		return contrast{}
	}
	c.index()
	var best contrast
	mostShared := 0
	for _, other := range slices.Concat(c.byEnd[own[0].text], c.byEnd[own[len(own)-1].text]) {
		// A wildcard fits any name, unless that name is all that is new.
		d := differ(own, other, piece.fits)
		if !d.isSmall() {
			d = differ(own, other, piece.equals)
		}
		if !d.isSmall() || d.shared < mostShared {
			continue
		}
		if d.shared > mostShared {
			mostShared = d.shared
			best = contrast{text: join(d.own)}
		}
		for _, usual := range alternatives(join(d.other)) {
			if join(d.own) == best.text && !slices.Contains(best.usual, usual) {
				best.usual = append(best.usual, usual)
			}
		}
	}
	return best
}

// index splits the known events, once the first is needed.
func (c *Contraster) index() {
	if c.byEnd != nil {
		return
	}
	c.byEnd = make(map[string][][]piece)
	for _, name := range c.names {
		known := pieces(name)
		if len(known) == 0 || IsSealed(name) {
			continue
		}
		for _, end := range []string{known[0].text, known[len(known)-1].text} {
			c.byEnd[end] = append(c.byEnd[end], known)
		}
	}
}

// A piece is a token of an event, with the space before it.
type piece struct {
	text     string
	isSpaced bool
	isMark   bool
}

func (p piece) equals(known piece) bool { return p.text == known.text }
func (p piece) fits(known piece) bool {
	return p.equals(known) || known.text == token.Wildcard && !p.isMark
}

// pieces splits an event. The usual texts of a pooled slot are one piece.
func pieces(event string) []piece {
	var all []piece
	for event != "" {
		before, pool, after := cutPool(event)
		for _, t := range token.Split(nil, before) {
			all = append(all, piece{text: t.Text, isSpaced: t.Gap != token.NoGap, isMark: t.Kind == token.Mark})
		}
		if pool != "" {
			all = append(all, piece{text: pool, isSpaced: strings.HasSuffix(before, " ")})
		}
		event = after
	}
	return all
}

// A difference is what two events have between the beginning and the end that they share.
type difference struct {
	own, other []piece
	// These count pieces that are no marks.
	shared, longer int
}

func differ(own, other []piece, agree func(own, other piece) bool) difference {
	var d difference
	for len(own) > 0 && len(other) > 0 && agree(own[0], other[0]) {
		d.shared += countWords(own[:1])
		own = own[1:]
		other = other[1:]
	}
	for len(own) > 0 && len(other) > 0 && agree(own[len(own)-1], other[len(other)-1]) {
		d.shared += countWords(own[len(own)-1:])
		own = own[:len(own)-1]
		other = other[:len(other)-1]
	}
	d.own = own
	d.other = other
	d.longer = max(countWords(own), countWords(other))
	return d
}

// isSmall reports whether the events are one statement with another value, and not two statements.
func (d difference) isSmall() bool {
	return len(d.own) > 0 && len(d.other) > 0 && d.longer <= d.shared
}

func countWords(pieces []piece) int {
	words := 0
	for _, p := range pieces {
		if !p.isMark {
			words++
		}
	}
	return words
}

func join(pieces []piece) string {
	var text strings.Builder
	for i, p := range pieces {
		if i > 0 && p.isSpaced {
			text.WriteByte(' ')
		}
		text.WriteString(p.text)
	}
	return text.String()
}
