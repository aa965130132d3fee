package header

import (
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A field is a run of tokens that could be one part of a header.
type field struct {
	tokens []token.Token // without the marks that only part it from the next
	// start is the index of its first token in the line, and end that of the next field's.
	start, end int
	// hasColon says that the field ends in one, and isColumn that a bar or padding ends it.
	hasColon, isColumn bool
	// endsHeader says that it ends in a colon and a space, as the last field before a message does.
	endsHeader bool
}

// nextField returns the field that begins at an index of a line's tokens. A field ends at a space, after
// a colon or a bar, or after its closing bracket. Within brackets it may have any of these.
func nextField(line []token.Token, start int) field {
	end := start
	for {
		end = skipBrackets(line, end)
		if end == len(line) || line[end].Gap != token.NoGap || line[end].IsMark(":|,;") || line[end-1].IsMark("]>") {
			break
		}
		if line[end].IsMark("[") && line[end-1].Kind == token.Time {
			break
		}
	}
	f := field{tokens: line[start:end], start: start, end: end}
	for f.end < len(line) && isSeparator(line[f.end]) {
		f.hasColon = f.hasColon || line[f.end].IsMark(":")
		f.isColumn = f.isColumn || line[f.end].IsMark("|;")
		f.end++
	}
	f.endsHeader = f.hasColon && f.end < len(line) && line[f.end].Gap != token.NoGap
	f.isColumn = f.isColumn || f.end < len(line) && line[f.end].Gap == token.Padding
	return f
}

// isSeparator reports whether a token only parts one field from the next.
func isSeparator(t token.Token) bool {
	return t.IsMark("|") || t.Gap == token.NoGap && t.IsMark(":,;=>]")
}

// skipBrackets returns the index after a token, or after its partner if it opens brackets that close.
func skipBrackets(line []token.Token, start int) int {
	const longestField = 60 // tokens
	if !line[start].IsMark("[(") {
		return start + 1
	}
	depth := 0
	for i := start; i < min(len(line), start+longestField); i++ {
		if line[i].IsMark("[(") {
			depth++
		} else if line[i].IsMark("])") {
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return start + 1
}

// is reports whether the field is of a type.
func (f *field) is(wanted Type) bool {
	first := f.tokens[0]
	switch wanted {
	case Time:
		return f.isTime() && f.words() <= 1
	case Level:
		return f.severity() != ""
	case Sign:
		return len(f.tokens) == 1 && first.IsMark(".-*#")
	case Dash:
		isDash := first.IsMark("-:~>") || first.Text == "–" || first.Text == "—"
		return isDash && f.words() == 0 && !f.hasValue()
	case Bracket:
		return first.IsMark("[(") && len(f.tokens) > 1
	case Label:
		return f.hasColon && !first.IsMark("[(") && (f.words() > 0 || f.hasValue() && !isNumeric(first))
	case Value:
		// A short id in a column of its own may happen to have no digit.
		if f.isColumn && len(f.tokens) == 1 && token.IsHex(first.Text) {
			return true
		}
		return f.hasValue() && f.words() == 0 && (first.Kind != token.Path || f.hasColon)
	case Name:
		return len(f.tokens) == 1 && first.Kind == token.Word && strings.Contains(first.Text, ".")
	case Column:
		return f.isColumn
	case otherLevel:
		return f.hasColon && len(f.tokens) == 1 && first.IsCapitals()
	}
	return false
}

func (f *field) words() int {
	words := 0
	for _, t := range f.tokens {
		if t.Kind == token.Word {
			words++
		}
	}
	return words
}

func (f *field) hasValue() bool {
	for _, t := range f.tokens {
		if t.Kind.IsValue() {
			return true
		}
	}
	return false
}

func isNumeric(t token.Token) bool { return '0' <= t.Text[0] && t.Text[0] <= '9' }

// isTime reports whether the field has a clock, a date, or seconds since 1970.
func (f *field) isTime() bool {
	const digitsOfEpoch = 10
	for _, t := range f.tokens {
		isLong := t.Kind == token.Measure && len(t.Text) >= digitsOfEpoch
		isEpoch := isLong && !strings.ContainsAny(t.Text[:digitsOfEpoch], ".,/-")
		if t.Kind == token.Time || isEpoch {
			return true
		}
	}
	return false
}

// text returns the field's tokens with nothing between them.
func (f *field) text() string {
	var text strings.Builder
	for _, t := range f.tokens {
		text.WriteString(t.Text)
	}
	return text.String()
}
