package header

import (
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// levels has the names that logging libraries give to severities, by their usual spellings.
var levels = func() map[string]string {
	const names = "TRACE TRC VERBOSE FINEST FINER FINE CONFIG DEBUG DBG INFO INF INFORMATION NOTICE NOTE LOG " +
		"WARN WRN WARNING ERROR ERR SEVERE CRIT CRITICAL ALERT EMERG EMERGENCY FATAL FTL PANIC"
	levels := make(map[string]string)
	for name := range strings.FieldsSeq(names) {
		levels[name] = name
		levels[strings.ToLower(name)] = name
		levels[name[:1]+strings.ToLower(name[1:])] = name
	}
	return levels
}()

// priorities has the severities of syslog, by their numbers.
var priorities = [...]string{"EMERG", "ALERT", "CRIT", "ERR", "WARNING", "NOTICE", "INFO", "DEBUG"}

// initials has the severities that are written as one letter.
const initials = "VDINWEFC"

// IsLevel reports whether a word names a severity.
func IsLevel(word string) bool { return levels[word] != "" }

// severity returns the one that a field names, in capitals, or else the empty text. Beside it the field may have
// one other word, as in [core:error] and level=warn.
func (f *field) severity() string {
	const mostTokens = len("[a:b]")
	if len(f.tokens) > mostTokens {
		return ""
	}
	if len(f.tokens) == len("<3>") && f.tokens[0].IsMark("<") {
		priority, err := strconv.ParseUint(f.tokens[1].Text, 10, 64)
		if err == nil && f.tokens[1].Kind == token.Number {
			return priorities[priority%uint64(len(priorities))]
		}
	}
	for i := len(f.tokens) - 1; i >= 0; i-- {
		if f.tokens[i].Kind == token.Mark {
			continue
		}
		severity := severityOf(f.tokens[i])
		if severity != "" {
			return severity
		}
		if f.tokens[i].Kind == token.Word && i > 0 && f.tokens[i-1].IsMark("=") {
			break
		}
	}
	return ""
}

// severityOf reads a severity in one token: a name, syslog's daemon.err, an initial, W/Tag, or glog's E0301.
func severityOf(t token.Token) string {
	text := t.Text
	hasInitial := strings.IndexByte(initials, text[0]) >= 0
	if t.Kind == token.Code && hasInitial && (len(text) == len("E0301") || len(text) == len("E20240301")) {
		if _, err := strconv.Atoi(text[1:]); err == nil {
			return text[:1]
		}
	}
	if t.Kind != token.Word {
		return ""
	}
	if hasInitial && (len(text) == 1 || text[1] == '/') {
		return text[:1]
	}
	return levels[text[strings.IndexByte(text, '.')+1:]]
}
