package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A shape is written as a tag before each piece of text: the severity, then each token of the message, then
// each field's name and its tokens. Tags are control characters, which no token has.
const (
	severityTag = 1
	fieldTag    = 2
	firstKind   = 4 // the tags from here on give a token's kind, and whether a space is before it
	// valueEnd follows each value of a [Parsed] message.
	valueEnd = '\n'
)

func tagOf(kind token.Kind, isSpaced bool) byte {
	tag := firstKind + 2*byte(kind)
	if isSpaced {
		tag++
	}
	return tag
}

// A shape is what the lines that differ only in their values have in common.
type shape struct {
	severity string
	// tokens has those of the message, and then those of the fields. The text of a value is its form.
	tokens  []token.Token
	message []token.Token
	fields  []namedSpan
}

// A span is a range of tokens or of bytes, which excludes its end.
type span struct {
	start, end int
}

// A namedSpan is the value of a field.
type namedSpan struct {
	name string
	span
}

// decode reads the shape of a [Parsed] message. It reuses the memory of the shape that was there.
func (s *shape) decode(text string) {
	s.tokens = s.tokens[:0]
	s.fields = s.fields[:0]
	for text != "" {
		tag := text[0]
		end := 1
		for end < len(text) && text[end] >= ' ' {
			end++
		}
		piece := text[1:end]
		text = text[end:]
		switch tag {
		case severityTag:
			s.severity = piece
		case fieldTag:
			s.fields = append(s.fields, namedSpan{name: piece, span: span{len(s.tokens), len(s.tokens)}})
		default:
			s.add(token.Token{Text: piece, Kind: token.Kind(tag-firstKind) / 2, Gap: token.Gap(tag % 2)})
		}
	}
	s.message = s.tokens
	if len(s.fields) > 0 {
		s.message = s.tokens[:s.fields[0].start]
	}
}

func (s *shape) add(t token.Token) {
	s.tokens = append(s.tokens, t)
	if len(s.fields) > 0 {
		s.fields[len(s.fields)-1].end++
	}
}

// field returns the tokens of the field with a name, which are none if the shape lacks it.
func (s *shape) field(name string) span {
	for _, f := range s.fields {
		if f.name == name {
			return f.span
		}
	}
	return span{}
}

// A cell is what one shape has in one slot.
type cell struct {
	tokens []token.Token
	// firstValue is how many values the shape has before the cell.
	firstValue int
}

func (s *shape) cell(at span) cell {
	c := cell{tokens: s.tokens[at.start:at.end]}
	for _, t := range s.tokens[:at.start] {
		if t.Kind.IsValue() {
			c.firstValue++
		}
	}
	return c
}

// spell returns the cell's text in some detail. The values are those of one message, and matter only from [Codes] on.
func (c cell) spell(detail Detail, values []string) string {
	if detail == Capitals {
		shouted := slices.IndexFunc(c.tokens, isShouted)
		if shouted >= 0 {
			return c.tokens[shouted].Text
		}
		return token.Wildcard
	}
	if len(c.tokens) == 1 {
		return spellToken(c.tokens[0], detail, values, c.firstValue)
	}
	var text strings.Builder
	value := c.firstValue
	for i, t := range c.tokens {
		if i > 0 && t.Gap != token.NoGap {
			text.WriteByte(' ')
		}
		// Within a text, only a code says what happened.
		if detail == Codes && !isCode(t) {
			text.WriteString(spellToken(t, Forms, nil, 0))
		} else {
			text.WriteString(spellToken(t, detail, values, value))
		}
		if t.Kind.IsValue() {
			value++
		}
	}
	return text.String()
}

func spellToken(t token.Token, detail Detail, values []string, value int) string {
	switch {
	case !t.Kind.IsValue():
		return t.Text
	case detail >= Codes && values[value] != "":
		return values[value]
	case detail >= Forms && t.Kind != token.Measure:
		return t.Text
	}
	return token.Wildcard
}

// isShouted reports whether a token is a word in capitals that is too long to be an abbreviation.
func isShouted(t token.Token) bool { return len(t.Text) > len("USA") && t.IsCapitals() }

// splitValues appends the values of a [Parsed] message to a list.
func splitValues(list []string, values string) []string {
	start := 0
	for end := range len(values) {
		if values[end] == valueEnd {
			list = append(list, values[start:end])
			start = end + 1
		}
	}
	return list
}
