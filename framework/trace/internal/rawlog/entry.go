package rawlog

import (
	"regexp"
	"slices"
	"strings"
)

// An entry is a line with those that continue it, such as a stack trace. The zero value is none.
type entry struct {
	first line
	// further has the numbers of the lines after the first.
	further []int
	// remarks has those of them that may say what happened.
	remarks []remark
	// isInDetail says that indented lines are now detail, such as the frames of a stack, and no
	// longer part of the message.
	isInDetail bool
}

// A remark is a line that says something of its own within an entry, as the one that names an exception does.
type remark struct {
	text string
	// isPart says that it is an indented part of the message, and isHeading that indented detail follows it.
	isPart, isHeading bool
}

func (e *entry) begin(l *line) {
	e.first = *l
	e.further = e.further[:0]
	e.remarks = e.remarks[:0]
	e.isInDetail = false
}

// continuesWith reports whether a line belongs to the entry. One that names another trace does only if it is indented.
func (e *entry) continuesWith(l *line) bool {
	const mostRemarks = 200 // past these, something else is writing to the log
	switch {
	case e.first.number == 0 || l.opensEntry:
		return false
	case l.isIndented:
		return true
	case !e.first.opensEntry || len(e.remarks) >= mostRemarks:
		return false
	}
	return len(e.first.ids) == 0 || e.first.ids.Has(l.ids)
}

// add continues the entry. If its first line has no id, it takes the next that any line has.
func (e *entry) add(l *line) {
	e.further = append(e.further, l.number)
	e.first.isBinary = e.first.isBinary || l.isBinary
	if len(e.first.ids) == 0 {
		e.first.ids = l.ids
	}
	text := l.message.Text
	if !l.isIndented || opensWithLevel(text) {
		e.remarks = append(e.remarks, remark{text: text})
		e.isInDetail = true
		return
	}
	e.isInDetail = e.isInDetail || len(e.remarks) == mostParts || frame.MatchString(text)
	if !e.isInDetail {
		e.remarks = append(e.remarks, remark{text: text, isPart: true})
		return
	}
	last := len(e.remarks) - 1
	if last >= 0 && !e.remarks[last].isPart {
		e.remarks[last].isHeading = true
	}
}

// mostParts is how many indented lines can be part of a message. More are a dump.
const mostParts = 20

// frame matches a line of a stack: it opens as the usual languages open one, or names a line of a file.
var frame = regexp.MustCompile(`^(at|in|from|File|#?\d+:?) |\.\w+:\d+\b`)

func opensWithLevel(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return word != "" && isLevel(word)
}

// text returns the first line and the remarks, with bars between them.
// Some languages give each frame a heading, so of the headings only the first and the last are kept.
func (e *entry) text() string {
	isTitle := func(r remark) bool { return r.isHeading && strings.HasSuffix(r.text, ":") }
	remarks := slices.DeleteFunc(e.remarks, isTitle)
	first := slices.IndexFunc(remarks, func(r remark) bool { return r.isHeading })
	last := len(remarks) - 1
	for last > first && !remarks[last].isHeading {
		last--
	}
	texts := []string{e.first.message.Text}
	for i, r := range remarks {
		if !r.isHeading || i == first || i == last {
			texts = append(texts, r.text)
		}
	}
	return strings.Join(texts, " | ")
}
