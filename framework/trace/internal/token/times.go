package token

import (
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// joinTimes makes one token of each time that is written as several, such as Fri, 1 Jul 2005 10:00:01 UTC.
// The token keeps the text of its first part. It works in place.
func joinTimes(tokens []Token) []Token {
	kept := 0
	for i := 0; i < len(tokens); {
		t := tokens[i]
		length := 1
		if t.Kind == Time || len(t.Text) <= len("Jul") && opensDate(tokens[i:]) {
			t.Kind = Time
			length = timeLength(tokens[i:])
		}
		tokens[kept] = t
		kept++
		i += length
	}
	return tokens[:kept]
}

// opensDate reports whether tokens begin as Jul 1, 1 Jul 2005 or Fri, 1 Jul do.
func opensDate(tokens []Token) bool {
	if len(tokens) < 2 || tokens[0].Kind == Mark {
		return false
	}
	if tokens[0].Kind == Number {
		return len(tokens[0].Text) <= len("31") && timestamp.IsName(tokens[1].Text) && opensDate(tokens[1:])
	}
	if !timestamp.IsName(tokens[0].Text) {
		return false
	}
	next := withoutComma(tokens[1:])
	return len(next) > 0 && (next[0].Kind == Number || next[0].Kind == Time || opensDate(next))
}

func withoutComma(tokens []Token) []Token {
	if len(tokens) > 0 && tokens[0].IsMark(",") {
		return tokens[1:]
	}
	return tokens
}

// timeLength returns how many tokens belong to the time that the first one opens.
func timeLength(tokens []Token) int {
	length := 1
	// A date with names may still lack its year. After any other, four digits are something else, such as a process.
	awaitsYear := tokens[0].Kind != Time
	for {
		last := tokens[length-1]
		rest := tokens[length:]
		if !strings.Contains(last.Text, ":") {
			rest = withoutComma(rest) // a comma stands within a date, but not after its clock
		}
		if len(rest) == 0 {
			return length
		}
		if awaitsYear && isYear(rest[0].Text) {
			awaitsYear = false
		} else if !continuesTime(last, rest) {
			return length
		}
		length = len(tokens) - len(rest) + 1
	}
}

func continuesTime(last Token, rest []Token) bool {
	next := rest[0]
	switch next.Kind {
	case Time:
		return true
	case Word:
		return next.Text == "AM" || next.Text == "PM" || timestamp.IsZone(next.Text) || opensDate(rest)
	case Number:
		isOffset := len(next.Text) == len("+0100") && !is(next.Text[0], part)
		return timestamp.IsName(last.Text) || isOffset
	}
	return false
}

func isYear(text string) bool { return len(text) == len("2024") && isAll(text, digit) }
