package anomaly

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/framework/trace"
)

// A Cause is a kind of fault.
type Cause string

const (
	// Unknown is an event that no normal trace has.
	Unknown Cause = "unknown event"
	// TooOften is an event that occurs more often than in the nearest normal trace.
	TooOften Cause = "too often"
	// TooSeldom is an event that occurs less often than in the nearest normal trace.
	TooSeldom Cause = "too seldom"
	// OutOfOrder is a known event at a position where it was not expected.
	OutOfOrder Cause = "out of order"
	// EarlyEnd is the end of a trace where more events were expected.
	EarlyEnd Cause = "ends early"
)

// A Fault says where and how a trace went wrong. In its fields, the end of the trace is the empty event.
type Fault struct {
	Cause Cause
	// Position counts events from 1. The end of the trace is one past its last event.
	Position int
	// Event is the one at that position, except that for [TooOften] and [TooSeldom] it is the miscounted one.
	Event string
	// Expected lists the events that would have been normal at the position, likeliest first.
	Expected []string
	// Count and Usual are set for [TooOften] and [TooSeldom]. They say how often
	// the event occurs in the trace, and how often in the nearest normal trace.
	Count, Usual int
	// NewValue and UsualValues are set for an [Unknown] event that was mined from a message, if normal traces have the
	// same statement with other values. Among those, [trace.Wildcard] stands for numbers, ids and the like.
	NewValue    string
	UsualValues []string
}

// Summary names the cause and the event, and so is the same for all traces that fail in the same way.
func (f *Fault) Summary() string {
	switch f.Cause {
	case Unknown:
		return fmt.Sprintf("%q was never seen in normal traces", f.Event)
	case TooOften, TooSeldom, OutOfOrder:
		return fmt.Sprintf("%q came %s", f.Event, f.Cause)
	default:
		return "the trace ends early"
	}
}

// String explains the fault in full.
func (f *Fault) String() string {
	text := f.Summary()
	if f.Cause == TooOften || f.Cause == TooSeldom {
		text += fmt.Sprintf(" (%d, against %d in the nearest normal trace)", f.Count, f.Usual)
	}
	return text + "; " + f.particulars()
}

// particulars says what is new about the event, if that is known, and what was expected.
func (f *Fault) particulars() string {
	const mostQuoted = 5
	if len(f.UsualValues) == 0 {
		return f.expectation()
	}
	quoted := f.UsualValues
	if len(quoted) > mostQuoted+1 {
		quoted = quoted[:mostQuoted]
	}
	var usual []string
	for _, value := range quoted {
		if value == trace.Wildcard {
			usual = append(usual, "a number or another varying value")
		} else {
			usual = append(usual, strconv.Quote(value))
		}
	}
	if len(quoted) < len(f.UsualValues) {
		usual = append(usual, fmt.Sprintf("%d others", len(f.UsualValues)-mostQuoted))
	}
	return fmt.Sprintf("%q is new, where %s is usual; %s", f.NewValue, strings.Join(usual, " or "), f.expectation())
}

// expectation says what was expected, and where.
func (f *Fault) expectation() string {
	names := make([]string, len(f.Expected))
	for i, event := range f.Expected {
		if event == "" {
			names[i] = "the end"
		} else {
			names[i] = strconv.Quote(event)
		}
	}
	return fmt.Sprintf("expected at position %d: %s", f.Position, strings.Join(names, " or "))
}
