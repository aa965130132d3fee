package events

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Grouping says which events make a trace, where no column does.
type Grouping struct {
	Pattern *regexp.Regexp // finds ids in a line
	// A window has either Size events and begins Step after the one before, or else a Span of time.
	Size, Step int
	Span       time.Duration
}

// NewGrouping parses the user's id pattern and window. Either may be empty, and a step of 0 stands for 1.
func NewGrouping(idPattern, window string, step int) (Grouping, error) {
	g := Grouping{Step: max(step, 1)}
	if idPattern != "" {
		pattern, err := regexp.Compile(idPattern)
		if err != nil {
			return g, fmt.Errorf("id_pattern: %w", err)
		}
		g.Pattern = pattern
	}
	if window == "" {
		return g, nil
	}
	g.Size, _ = strconv.Atoi(window)
	g.Span, _ = time.ParseDuration(window)
	if g.Size <= 0 && g.Span < time.Microsecond {
		return g, fmt.Errorf("window must be a number of events, or a time such as 30s or 5m, not %q", window)
	}
	if step < 0 || step > g.Size {
		return g, fmt.Errorf("window_step must be from 1 to the number of events in a window, not %d", step)
	}
	return g, nil
}

// IsSet reports whether the user chose a pattern or a window.
func (g Grouping) IsSet() bool { return g.Pattern != nil || g.hasWindow() }

func (g Grouping) hasWindow() bool { return g.Size > 0 || g.Span > 0 }

// NoMatch is the reason why a line that the pattern does not match is left out.
func (g Grouping) NoMatch() string { return fmt.Sprintf("no match for the id pattern %s", g.Pattern) }

// IDs are the matches of an id pattern in one line, each with its groups.
type IDs [][]string

// FindIDs returns the ids in a line. With no pattern there are none.
func (g Grouping) FindIDs(line string) IDs {
	if g.Pattern == nil {
		return nil
	}
	return g.Pattern.FindAllStringSubmatch(line, -1)
}

// Has reports whether another line's ids are all among these.
func (ids IDs) Has(others IDs) bool {
	for _, other := range others {
		if !slices.ContainsFunc(ids, func(match []string) bool { return idOf(match) == idOf(other) }) {
			return false
		}
	}
	return true
}

// A Matcher numbers the traces that the lines of a log belong to, by a [Grouping].
type Matcher struct {
	hasPattern bool
	texts      *Texts
	traces     []int32
}

// NewMatcher returns a matcher that numbers the traces in a column of ids. With no pattern, all lines are one trace.
func NewMatcher(grouping Grouping, texts *Texts) *Matcher {
	m := &Matcher{hasPattern: grouping.Pattern != nil, texts: texts}
	if !m.hasPattern {
		m.traces = []int32{texts.NewNumber("")}
	}
	return m
}

// Traces returns the trace of each id. The result is valid until the next call.
func (m *Matcher) Traces(ids IDs) ([]int32, error) {
	if !m.hasPattern {
		return m.traces, nil
	}
	m.traces = m.traces[:0]
	for _, match := range ids {
		trace, err := m.texts.Number(idOf(match))
		if err != nil {
			return nil, err
		}
		if trace != None && !slices.Contains(m.traces, trace) {
			m.traces = append(m.traces, trace)
		}
	}
	return m.traces, nil
}

// idOf returns the first group that matched something, or the whole match if the pattern has no groups.
func idOf(match []string) string {
	if len(match) == 1 {
		return match[0]
	}
	for _, group := range match[1:] {
		if group != "" {
			return group
		}
	}
	return ""
}

// Mask puts a wildcard in place of the ids in a message. Templates hide whatever has a
// digit, but an id need not have one.
func (ids IDs) Mask(message string) string {
	for _, match := range ids {
		id := idOf(match)
		if id != "" && !strings.ContainsAny(id, "0123456789") {
			message = strings.ReplaceAll(message, match[0], strings.Replace(match[0], id, token.Wildcard, 1))
		}
	}
	return message
}
