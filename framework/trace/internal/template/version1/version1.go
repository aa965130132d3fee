// Package version1 recognises the templates of a model file of version 1.
//
// That format stores each template as words with spaces between them, which are also its event's name. It
// has a line's severity, and none of the rest of its header. A wildcard in a word stands for any text, and
// one that is a whole word also for the values that follow. JSON is spelt as key=value.
package version1

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// Templates is a tree of them, word by word. It may be used by several goroutines.
type Templates struct {
	literals map[string]*Templates
	// globs has the words that have a wildcard and more, the longest first.
	globs    []glob
	wildcard *Templates
	template string // that ends here
}

// A glob is a word such as size=<*>, cut at its wildcards.
type glob struct {
	word   string
	pieces []string
	next   *Templates
}

// New returns the tree of some templates.
func New(templates []string) *Templates {
	root := new(Templates)
	for _, template := range templates {
		at := root
		for word := range strings.SplitSeq(template, " ") {
			at = at.child(word)
		}
		at.template = template
	}
	return root
}

func (t *Templates) child(word string) *Templates {
	if t.literals == nil {
		t.literals = make(map[string]*Templates)
	}
	if t.literals[word] != nil {
		return t.literals[word]
	}
	next := new(Templates)
	t.literals[word] = next
	if word == token.Wildcard {
		t.wildcard = next
	} else if strings.Contains(word, token.Wildcard) {
		t.globs = append(t.globs, glob{word: word, pieces: strings.Split(word, token.Wildcard), next: next})
		slices.SortStableFunc(t.globs, func(a, b glob) int { return len(b.word) - len(a.word) })
	}
	return next
}

var jsonMarks = strings.NewReplacer(
	`{"`, " ", `": "`, "=", `":"`, "=", `": `, "=", `":`, "=",
	`", "`, " ", `","`, " ", `, "`, " ", `,"`, " ", `"}`, " ", "}", " ",
)

// Event returns the template that fits a line. If none does, it returns the line's words with their values masked.
func (t *Templates) Event(line string) string {
	if strings.Contains(line, `{"`) {
		line = jsonMarks.Replace(line)
	}
	words := withoutHeader(strings.Fields(line))
	if len(words) == 0 {
		return token.Wildcard
	}
	for _, splitsRuns := range []bool{false, true} {
		s := search{words: words, splitsRuns: splitsRuns}
		template := s.below(t, 0, true)
		if template != "" {
			return template
		}
	}
	return newEvent(words)
}

// newEvent names a line that no template fits. It keeps short codes, since a new status may be why none does.
func newEvent(words []string) string {
	var event []byte
	for _, t := range token.Split(nil, strings.Join(words, " ")) {
		if t.Gap != token.NoGap {
			event = append(event, ' ')
		}
		if t.Kind == token.Number && len(t.Text) <= len("500") {
			event = append(event, t.Text...)
		} else {
			event = token.AppendForm(event, t)
		}
	}
	return string(event)
}

// A search looks for the template of one line.
type search struct {
	words []string
	// splitsRuns lets two wildcards share a run of values. That happens only where one stands for many paths or codes.
	splitsRuns bool
	failed     map[attempt]bool
}

// An attempt is the search for the words from one on, below a wildcard.
type attempt struct {
	below    *Templates
	position int
	runsOn   bool
}

// below returns the template that fits the words from a position on, or "". It prefers a word to a wildcard.
func (s *search) below(t *Templates, position int, allowsWildcard bool) string {
	if position == len(s.words) {
		return t.template
	}
	// A request's path is stored without its query.
	word := s.words[position]
	path, _, _ := strings.Cut(word, "?")
	next := cmp.Or(t.literals[word], t.literals[path])
	if next != nil && next != t.wildcard {
		template := s.below(next, position+1, true)
		if template != "" {
			return template
		}
	}
	for _, g := range t.globs {
		if !g.fits(word) && !g.fits(path) {
			continue
		}
		template := s.below(g.next, position+1, true)
		if template != "" {
			return template
		}
	}
	if !allowsWildcard {
		return ""
	}
	return s.belowWildcard(t.wildcard, position)
}

// belowWildcard lets a wildcard take one word, or a whole run of values. It ends early only
// before a value that a template spells.
func (s *search) belowWildcard(t *Templates, position int) string {
	for end := position + 1; t != nil && end <= len(s.words); end++ {
		runsOn := end < len(s.words) && isValue(s.words[position]) &&
			(isValue(s.words[end]) || !hasLetter(s.words[end]))
		tried := attempt{below: t, position: end, runsOn: runsOn}
		if !s.failed[tried] {
			template := s.below(t, end, !runsOn || s.splitsRuns)
			if template != "" {
				return template
			}
			if s.failed == nil {
				s.failed = make(map[attempt]bool)
			}
			s.failed[tried] = true
		}
		if !runsOn {
			break
		}
	}
	return ""
}

// fits reports whether a word has the glob's pieces in order. Within a path, a wildcard is one segment.
func (g glob) fits(word string) bool {
	isPath := strings.HasSuffix(g.pieces[0], "/")
	if isPath && strings.Count(word, "/") != strings.Count(g.word, "/") {
		return false
	}
	rest, ok := strings.CutPrefix(word, g.pieces[0])
	last := len(g.pieces) - 1
	for _, piece := range g.pieces[1:last] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, g.pieces[last])
}

// isValue reports whether a word is one that the format masks whole. It keeps the name before a value, as in size=5.
func isValue(word string) bool {
	value := strings.IndexAny(strings.ReplaceAll(word, token.Wildcard, "0"), "0123456789")
	if value < 0 {
		return timestamp.IsName(word) || strings.Count(word, ".") > 1 && hostName.MatchString(word)
	}
	return !namedValue.MatchString(word[:value])
}

var (
	hostName   = regexp.MustCompile(`^[][(),.]*[a-z-]+(\.[a-z-]*){2,}[][(),.]*$`)
	namedValue = regexp.MustCompile(`^([^/=]+=|[^/[]+\[|[^/_:]+[_:])`)
)

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func hasLetter(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || r >= 0x80 })
}

var (
	severity = regexp.MustCompile(
		`^[\[\]:]*(TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|CRITICAL|FATAL)[\[\]:]*$`)
	// initialAndDate is how glog opens a line.
	initialAndDate = regexp.MustCompile(`^[IWEF][01]\d[0-3]\d$`)
)

// withoutHeader drops what the format leaves out of a template: the values, brackets and host that open a line.
func withoutHeader(words []string) []string {
	isSyslog := len(words) > 2 && timestamp.IsName(words[0]) && hasDigit(words[1])
	var kept []string
	for len(words) > 0 {
		word := words[0]
		size := 1
		if word[0] == '[' {
			word = strings.ToUpper(word)
			size = max(1+slices.IndexFunc(words, closesBracket), 1)
		}
		startsWithDigit := hasDigit(word[:1])
		hasValue := hasDigit(word) || strings.Contains(word, token.Wildcard)
		isThread := word[0] == '[' && strings.Contains(word, "]") && hasValue
		switch {
		case !startsWithDigit && severity.MatchString(word):
			kept = append(kept, words[0])
		case kept == nil && initialAndDate.MatchString(word):
			kept = append(kept, word[:1])
		case size > 1 || startsWithDigit || isThread || !hasLetter(word) || isSyslog && timestamp.IsName(word):
		case len(words) > 2 && kept == nil && namesProgram(words[1], isSyslog):
			return words[1:] // the word is the host
		default:
			return append(kept, words...)
		}
		words = words[size:]
	}
	return kept
}

func closesBracket(word string) bool { return strings.HasSuffix(strings.TrimRight(word, ":,"), "]") }

func namesProgram(word string, isSyslog bool) bool {
	return strings.HasSuffix(word, "]:") || isSyslog && strings.HasSuffix(word, ":")
}
