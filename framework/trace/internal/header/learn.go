package header

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

const (
	// nearlyAll is the share of lines that must agree on the type of a field.
	nearlyAll  = 0.9
	mostFields = 16
	// mostSkips is how many fields of no steady type may stand together, as a site, a host and a component do.
	mostSkips = 6
	// fewValues is the most that a field may take and still be suspected of saying what happened.
	fewValues = 8
)

// A step is a field that nearly all lines have.
type step struct {
	Type
	skips  int
	fields []field         // by line
	rests  [][]token.Token // what follows it in each line
}

// Learn returns the header of a log that opens with the given lines.
//
// The types alone would take all of a line for its header, if the log has only one kind of line. And whatever
// is taken for the header is lost to the events. So a field must also show that it says nothing of what happened.
func Learn(lines [][]token.Token) Header {
	var steps []step
	for rests := lines; len(steps) < mostFields && len(rests) > 0; {
		next, ok := nextStep(rests, steps)
		if !ok {
			break
		}
		steps = append(steps, next)
		rests = next.rests
	}

	var h Header
	sure := 0
	for _, s := range steps {
		followsSure := sure == len(h)
		isSure := s.isSure(h, followsSure)
		h = append(h, slices.Repeat([]Type{Any}, s.skips)...)
		h = append(h, s.Type)
		if isSure {
			sure = len(h)
		}
	}
	return h[:sure]
}

// nextStep returns the nearest and most telling type of field with which nearly all lines go on after some steps.
func nextStep(lines [][]token.Token, before []step) (step, bool) {
	hasEnded := slices.ContainsFunc(before, step.endsHeader)
	followsTime := len(before) > 0 && before[len(before)-1].Type == Time
	for skips := range mostSkips + 1 {
		for wanted := range Any {
			s := step{Type: wanted, skips: skips}
			if s.mayFollowSkips(followsTime) && s.collect(lines) && (!hasEnded || s.mayFollowEnd()) {
				return s, true
			}
		}
	}
	return step{}, false
}

// mayFollowSkips reports whether the type is telling enough to make a header of the fields before it.
func (s *step) mayFollowSkips(followsTime bool) bool {
	const longestName = 3 // words
	switch s.Type {
	case Level:
		return true
	case Time, Dash:
		return s.skips <= longestName
	case Column:
		return s.skips < longestName
	case Bracket:
		return s.skips <= 1
	case Label:
		return s.skips == 0 || s.skips == 1 && followsTime
	}
	return s.skips == 0
}

// endsHeader reports whether the step is a name or a severity with a colon, after which the message begins.
func (s step) endsHeader() bool {
	return (s.Type == Label || s.Type == Level) && s.fields[0].endsHeader
}

// mayFollowEnd reports whether the step may stand where the message should begin. One program may log another's lines.
func (s *step) mayFollowEnd() bool {
	return s.skips == 0 && (s.Type == Time || s.Type == Level || s.holdsOnlyValues())
}

// collect finds the step's field in each line, and reports whether nearly all have it.
func (s *step) collect(lines [][]token.Token) bool {
	for _, line := range lines {
		if f, ok := seek(line, s.Type, s.skips); ok {
			s.fields = append(s.fields, f)
			s.rests = append(s.rests, line[f.end:])
		}
	}
	// Where a sign is mostly a dash, the few others are what matters.
	if s.Type == Dash && len(s.fields) < len(lines) {
		signs := step{Type: Sign, skips: s.skips}
		if signs.collect(lines) && len(signs.fields) > len(s.fields) {
			return false
		}
	}
	return float64(len(s.fields)) >= nearlyAll*float64(len(lines))
}

// isSure reports whether a header may end with the step, given the fields before it and
// whether it could end with those.
func (s *step) isSure(before Header, followsSure bool) bool {
	isFirst := !slices.Contains(before, s.Type)
	isDirect := followsSure && s.skips == 0
	isLogged := slices.Contains(before, Time) || slices.Contains(before, Level)
	switch s.Type {
	case Level:
		return isFirst && (s.skips <= mostSkips/2 || s.precedesVariety())
	case Time:
		return isDirect || isFirst && s.skips == 0 || s.precedesVariety()
	case Dash, Sign:
		return isDirect || isLogged && s.precedesVariety()
	case Value:
		return !s.maySayWhatHappened() && (isDirect || isLogged && s.precedesVariety())
	case Column:
		return isLogged && s.precedesVariety()
	}
	if isDirect && s.holdsOnlyValues() {
		return !s.maySayWhatHappened()
	}
	if s.skips > 0 || !followsSure {
		return isLogged && (s.isProgram(before) || s.precedesVariety())
	}
	return isLogged && len(s.statements()) > 1
}

// isProgram reports whether the step follows a time and a host, as in syslog.
func (s *step) isProgram(before Header) bool {
	return s.Type == Label && s.skips == 1 && before[len(before)-1] == Time
}

func (s *step) holdsOnlyValues() bool {
	return !slices.ContainsFunc(s.fields, func(f field) bool { return f.words() > 0 })
}

// maySayWhatHappened reports whether a field of values has a few codes, or names of several
// kinds, such as order_7 and refund_7.
func (s *step) maySayWhatHappened() bool {
	forms := make(map[string]bool)
	for _, f := range s.fields {
		var form []byte
		for _, t := range f.tokens {
			if t.Kind == token.Name {
				form = token.AppendForm(form, t)
			}
		}
		if len(form) > len(token.Wildcard) {
			forms[string(form)] = true
		}
	}
	isUnbracketed := s.Type == Value // in brackets, such names are those of threads
	return isUnbracketed && len(forms) > 1 || s.hasFewCodes()
}

// hasFewCodes reports whether the field may be a status: it has a few short values, which recur.
func (s *step) hasFewCodes() bool {
	const shortestProcess = len("1000")
	values := make(map[string]bool)
	for _, f := range s.fields {
		isShort := func(t token.Token) bool {
			return t.Kind == token.Mark || t.Kind == token.Number && len(t.Text) < shortestProcess ||
				t.Kind == token.Code && !isNumeric(t)
		}
		for _, t := range f.tokens {
			if !isShort(t) {
				return false
			}
		}
		values[f.text()] = true
	}
	return len(values) <= fewValues && 2*len(values) <= len(s.fields)
}

// statements returns the words of each kind of line that follows the field, with how many they are.
func (s *step) statements() map[string]int {
	statements := make(map[string]int)
	for _, rest := range s.rests {
		words := token.Words(rest)
		statements[strings.Join(words, " ")] = len(words)
	}
	return statements
}

// precedesVariety reports whether what follows the field is a message, and not just more fields: its length varies.
func (s *step) precedesVariety() bool {
	const fewestLengths = 3
	lengths := make(map[int]bool)
	for _, length := range s.statements() {
		lengths[length] = true
	}
	return len(lengths) >= fewestLengths
}
