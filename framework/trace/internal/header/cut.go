package header

import (
	"cmp"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Cut is a line without its header. The zero value is ready for [Header.Cut], which reuses its memory.
type Cut struct {
	// Severity is in capitals, or is empty. IsNumbered says that the line has it as a number.
	Severity   string
	IsNumbered bool
	// Words has those of the header that may say what happened, or which program says it.
	Words   []Word
	Message []token.Token
	// IsWhole says that the line had every field of the header.
	IsWhole bool
}

// A Word is one in a header, with the index of its field's type.
type Word struct {
	token.Token
	Field int
}

// Cut takes the header off a line, as far as the line has it. What does not fit stays in the message.
func (h Header) Cut(line []token.Token, cut *Cut) {
	*cut = Cut{Words: cut.Words[:0], Message: line}
	skips := 0
	for i, wanted := range h {
		if wanted == Any {
			skips++
			continue
		}
		found, ok := seek(cut.Message, wanted, skips)
		if !ok && wanted == Level {
			found, ok = seek(cut.Message, otherLevel, skips)
		}
		// A host or a thread may have another type than all before it had. The field after it shows where it ends.
		if !ok && (wanted == Value || wanted == Name) && i+1 < len(h) {
			skips++
			continue
		}
		// A line that is nothing but a header would say nothing, so its last field is its message.
		if !ok || found.end == len(cut.Message) && wanted != Time && wanted != Level {
			return
		}
		cut.take(h, i, &found)
		skips = 0
	}
	cut.IsWhole = true
}

// seek returns the first field of a type that opens a line, or comes at most some fields later.
func seek(line []token.Token, wanted Type, skips int) (field, bool) {
	start := 0
	for skipped := 0; skipped <= skips && start < len(line); skipped++ {
		f := nextField(line, start)
		if f.is(wanted) {
			return f, true
		}
		start = f.end
	}
	return field{}, false
}

// take moves past a field that has type i of the header, and keeps what matters of it and of those that were skipped.
func (c *Cut) take(h Header, i int, found *field) {
	skipped := c.Message[:found.start]
	c.Message = c.Message[found.end:]
	// Hosts and threads come and go, and stand early or in brackets. Of their words only
	// capitals, such as OK, are kept.
	mayBeHost := slices.Contains(h[i:], Level) || slices.Contains(h[i:], Time) ||
		h[i] != Column && i >= 2 && h[i-1] == Any && h[i-2] == Time
	c.keepWords(skipped, i, !mayBeHost)
	switch h[i] {
	case Level:
		if c.Severity == "" {
			c.Severity = cmp.Or(found.severity(), found.tokens[0].Text)
			c.IsNumbered = found.tokens[0].IsMark("<")
		}
	case Sign:
		c.Severity = found.tokens[0].Text
	case Label:
		c.keepWords(found.tokens[:1], i, true)
	case Column, Name:
		c.keepWords(found.tokens, i, !mayBeHost)
	case Bracket:
		c.keepWords(found.tokens, i, false)
	}
}

func (c *Cut) keepWords(tokens []token.Token, field int, keepsAll bool) {
	for _, t := range tokens {
		if t.Kind == token.Word && (keepsAll || t.IsCapitals()) {
			c.Words = append(c.Words, Word{Token: t, Field: field})
		}
	}
}
