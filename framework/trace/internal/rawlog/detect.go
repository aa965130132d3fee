package rawlog

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/internal/advice"
)

// longestSample is how many bytes of a line are looked at when guessing.
const longestSample = 1000

func sampleOf(text []byte) []byte { return text[:min(len(text), longestSample)] }

// Detect reports whether lines are those of a raw log: they have times or levels, or are prose
// around values that keep changing.
func Detect(opening []lines.Line) bool {
	const longestHeader, fewValues = 200, 4
	hasTime := func(text []byte) bool { return lines.MentionsTime(text[:min(len(text), longestHeader)]) }
	if lines.Share(opening, hasTime) > 0.2 {
		return true
	}
	values := make(map[string]bool)
	var withLevel, prose int
	for _, line := range opening {
		words, numbers, hasLevel := countWords(line.Text, values)
		if hasLevel && words > 1 && numbers > 0 {
			withLevel++
		}
		if words > 0 && numbers > 0 {
			prose++
		}
	}
	isProse := 5*prose > 4*len(opening) && len(values) > max(len(opening)/20, fewValues)
	return 2*withLevel > len(opening) || isProse
}

// countWords counts a line's fields without and with digits, and adds the latter to values.
func countWords(text []byte, values map[string]bool) (words, numbers int, hasLevel bool) {
	for field := range bytes.FieldsSeq(sampleOf(text)) {
		if bytes.ContainsFunc(field, unicode.IsDigit) {
			numbers++
			values[string(field)] = true
		} else if len(field) > 1 {
			words++
			hasLevel = hasLevel || isLevel(string(field))
		}
	}
	return words, numbers, hasLevel
}

// isLevel reports whether a field is a severity as a header has it. In a sentence, "error" is just a word.
func isLevel(field string) bool {
	word := strings.Trim(field, "[]:")
	return header.IsLevel(word) && (field[0] == '[' || word == strings.ToUpper(word))
}

// AskForGrouping returns the error for a raw log that came with no way to group its lines.
// It suggests the id patterns that the opening lines have.
func AskForGrouping(opening []lines.Line) error {
	var format strings.Builder
	var args []any
	format.WriteString("this looks like a raw log, so say which lines belong together:")
	guesses := guessIDs(opening)
	for _, guess := range guesses {
		fmt.Fprintf(&format, "\n  %%s   (%d ids in %d of the first %d lines)", guess.ids, guess.lines, len(opening))
		args = append(args, advice.Set("id_pattern", guess.pattern))
	}
	if len(guesses) == 0 {
		format.WriteString("\n  %s   (lines with the same match)")
		args = append(args, advice.Set("id_pattern", "REGEXP"))
	}
	format.WriteString("\n  %s   (or a time, such as 5m)")
	format.WriteString("\nIf each line is a whole trace, choose %s, or %s if it begins with an id")
	args = append(args, advice.Set("window", "20"), advice.Set("format", "plain"), advice.Set("format", "rows"))
	return advice.Errorf(format.String(), args...)
}
