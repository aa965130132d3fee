// Package header finds what a logger writes before each message: the time, the severity, the host and so on.
//
// A header is the leading fields that have the same types on nearly every line. [Learn] finds them in the
// opening lines of a log, and [Header.Cut] takes them off each line.
package header

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Type is what a field of a header looks like.
type Type uint8

// The types stand from the most telling down. A field may be of several.
const (
	// Time has a date or a clock, or a part of one.
	Time Type = iota
	// Level names a severity.
	Level
	// Dash only parts two other fields.
	Dash
	// Sign is one mark that stands for a severity.
	Sign
	// Bracket stands in brackets.
	Bracket
	// Value has no words.
	Value
	// Label ends in a colon, as the name of a program or a logger does.
	Label
	// Name has dots between its words.
	Name
	// Column ends in a bar or in padding.
	Column
	// Any is a field of no steady type, such as a host. It may be absent, and only counts before one of another type.
	Any
)

var typeNames = []string{"time", "level", "dash", "sign", "bracket", "value", "label", "name", "column", "any"}

// A Header is the types of the leading fields. The empty header leaves a line whole.
type Header []Type

// String returns the names of the types, such as "time any label".
func (h Header) String() string {
	names := make([]string, len(h))
	for i, t := range h {
		names[i] = typeNames[t]
	}
	return strings.Join(names, " ")
}

// Parse is the reverse of [Header.String].
func Parse(text string) (Header, error) {
	var h Header
	for name := range strings.FieldsSeq(text) {
		t := slices.Index(typeNames, name)
		if t < 0 {
			return nil, fmt.Errorf("a header has no field of the type %.40q", name)
		}
		h = append(h, Type(t))
	}
	return h, nil
}

// A Cut is a line without its header.
type Cut struct {
	// Severity is in capitals, or is empty.
	Severity string
	// IsNumbered says that the line has the severity as a number.
	IsNumbered bool
	Message    []token.Token
	// IsWhole says that the line had every field of the header.
	IsWhole bool
}

// Cut takes the header off a line, as far as the line has it. What does not fit stays in the message.
func (h Header) Cut(line []token.Token) Cut {
	var cut Cut
	start := 0
	skips := 0
	for i, wanted := range h {
		found, ok := seek(line, start, wanted, skips)
		// A host or a thread may have another type than all before it had. The field after it shows where it ends.
		if wanted == Any || !ok && (wanted == Value || wanted == Name) && i+1 < len(h) {
			skips++
			continue
		}
		// A line that is nothing but a header would say nothing, so its last field is its message.
		if !ok || found.end == len(line) && wanted != Time && wanted != Level {
			cut.Message = line[start:]
			return cut
		}
		if wanted == Level && cut.Severity == "" {
			cut.Severity = found.severity()
			cut.IsNumbered = found.tokens[0].IsMark("<")
		} else if wanted == Sign {
			cut.Severity = found.tokens[0].Text
		}
		start = found.end
		skips = 0
	}
	cut.Message = line[start:]
	cut.IsWhole = true
	return cut
}

// seek returns the first field of a type that begins at an index of a line, or at most some fields later.
func seek(line []token.Token, start int, wanted Type, skips int) (field, bool) {
	for skipped := 0; wanted != Any && skipped <= skips && start < len(line); skipped++ {
		f := nextField(line, start)
		if f.is(wanted) {
			return f, true
		}
		start = f.end
	}
	return field{}, false
}
