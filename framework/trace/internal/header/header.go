// Package header finds what a logger writes before each message: the time, the severity, the host and so on.
//
// A header is the leading fields that have the same types on nearly every line. [Learn] finds them in the
// opening lines of a log, and [Header.Cut] takes them off each line.
package header

import (
	"fmt"
	"slices"
	"strings"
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
	// otherLevel may stand in place of a severity: a word in capitals with a colon, such as DETAIL:.
	otherLevel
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
