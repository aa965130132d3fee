package lines

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"unicode"

	"github.com/flexgo/flexgo/internal/textfile"
)

// MaxTitles is how many lines may stand above a header.
const MaxTitles = 5

// Peek returns the opening lines of a text, and a reader of all of it.
func Peek(name string, text io.Reader) (opening []Line, whole io.Reader, err error) {
	const enoughLines, enoughBytes, fewestLines = 1000, 1 << 20, 4
	var seen bytes.Buffer
	scanner := NewScanner(name, io.TeeReader(text, &seen))
	size := 0
	for len(opening) < enoughLines && (size < enoughBytes || len(opening) < fewestLines) {
		line, err := scanner.Next()
		if err != nil {
			break
		}
		line.Raw = bytes.Clone(scanner.text())
		line.Text = bytes.TrimSpace(line.Raw)
		opening = append(opening, line)
		size += len(line.Text)
	}
	if scanner.source.failure != nil {
		return nil, nil, textfile.PathError(name, scanner.source.failure)
	}
	return opening, io.MultiReader(&seen, text), scanner.Err()
}

// Share returns the fraction of the lines for which a test holds.
func Share(lines []Line, test func(text []byte) bool) float64 {
	n := 0
	for _, line := range lines {
		if test(line.Text) {
			n++
		}
	}
	return float64(n) / float64(max(len(lines), 1))
}

// Holding returns the test of whether a text has a given character.
func Holding(c byte) func(text []byte) bool {
	return func(text []byte) bool { return bytes.IndexByte(text, c) >= 0 }
}

// BelowTitles drops the few lines above the first row. It also returns the number of the last of them, or 0.
func BelowTitles(opening []Line, isRow func(text []byte) bool) (lastTitle int, rows []Line) {
	first := slices.IndexFunc(opening, func(line Line) bool { return isRow(line.Text) })
	if first <= 0 || first > MaxTitles || 2*first > len(opening) {
		return 0, opening
	}
	return opening[first-1].Number, opening[first:]
}

// CouldBeName reports whether a cell could name a column: it is a word that the rows below hardly ever use.
func CouldBeName(cell []byte, below []Line) bool {
	const longestName, rarely = 200, 0.01
	if !bytes.ContainsFunc(cell, unicode.IsLetter) {
		return false
	}
	name := bytes.ToValidUTF8(cell[:min(len(cell), longestName)], nil)
	word := regexp.MustCompile(`(^|[\s,;|"'\[])` + regexp.QuoteMeta(string(name)) + `($|[\s,;|"'\]])`)
	return Share(below, func(text []byte) bool { return bytes.Contains(text, cell) && word.Match(text) }) < rarely
}

// looseTime matches the commonest ways in which a log writes a time or a date.
var looseTime = regexp.MustCompile(`\b\d\d?:\d\d:\d\d|\b\d{4}[-/]\d\d[-/]\d\d|^\d{6} \d{6} |^\[?\d{10}[\d.]*\]? \D`)

// MentionsTime reports whether a text seems to have a time or a date in it.
func MentionsTime(text []byte) bool { return looseTime.Match(text) }
