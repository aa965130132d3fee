// Package token cuts the text of a log into words, marks and values.
//
// It knows how numbers, times, paths and addresses are written, and nothing about any system that writes
// them. Nor does it matter which digits a value has. Start with [Split]. [AppendForm] gives what is
// left of a value once its varying parts are masked.
package token

import (
	"unicode"
)

// Wildcard stands for a part of a line that varies. In a text that is split, it is a token of kind [Masked].
const Wildcard = "<*>"

// A Token is a piece of a line.
type Token struct {
	Text string
	Kind Kind
	// Gap is the space before the token.
	Gap Gap
	// Start is where it begins in its text.
	Start int32
}

// A Kind says what a token is. All kinds after [Mark] are values.
type Kind uint8

const (
	// Word has no digits, unless it names a function or a key, as in dup2(.
	// In a script that is written without spaces, each character is a word.
	Word Kind = iota
	// Mark is one character of punctuation.
	Mark
	// Number is a short whole one, which could say what happened.
	Number
	// Code is any other short value that could, such as 0x1F, ORA-00942 or 2/3.
	Code
	// Name is any other mix of letters and digits, such as job_17 or a hash.
	Name
	// Path is that of a file or a URL.
	Path
	// Measure is a long number, a fraction, or a number with its unit.
	Measure
	// Time is a date or a clock, or a part of one.
	Time
	// Masked is an address, or what the user's mask has hidden. Its text is never shown.
	Masked
)

// IsValue reports whether the kind is neither a word nor a mark.
func (k Kind) IsValue() bool { return k > Mark }

// A Gap is the space between two tokens.
type Gap uint8

const (
	// NoGap says that a token touches the one before it.
	NoGap Gap = iota
	// Space is a single one.
	Space
	// Padding is a tab or several spaces, such as stand between columns.
	Padding
)

// IsMark reports whether the token is one of some ASCII marks.
func (t Token) IsMark(marks string) bool {
	for i := 0; t.Kind == Mark && i < len(marks); i++ {
		if marks[i] == t.Text[0] {
			return true
		}
	}
	return false
}

// IsCapitals reports whether the token is a word in capitals, as programs write outcomes.
func (t Token) IsCapitals() bool {
	return t.Kind == Word && len(t.Text) > 1 && is(t.Text[0], upper) && isAll(t.Text, upper|underscore)
}

// Mask returns a token that hides whatever stood after a gap.
func Mask(gap Gap) Token { return Token{Text: Wildcard, Kind: Masked, Gap: gap} }

// Words returns the words among some tokens. They tell kinds of text apart without mining.
func Words(tokens []Token) []string {
	var words []string
	for _, t := range tokens {
		if t.Kind == Word {
			words = append(words, t.Text)
		}
	}
	return words
}

// A class is a set of facts about a byte.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	hex
	underscore
	// joiner marks hold the parts of one token together, if a part follows.
	joiner
	blank
	// pathEnd marks are no part of a path.
	pathEnd

	letter = lower | upper
	part   = letter | digit | underscore
)

var classes = func() (classes [256]class) {
	members := map[class]string{
		lower:      "abcdefghijklmnopqrstuvwxyz",
		upper:      "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		digit:      "0123456789",
		hex:        "0123456789abcdefABCDEF",
		underscore: "_",
		joiner:     `.-/\@'$%+`,
		pathEnd:    "\"'`<>,;()[]{}|",
	}
	for class, characters := range members {
		for _, c := range characters {
			classes[c] |= class
		}
	}
	for c := range ' ' + 1 {
		classes[c] |= blank
	}
	classes[unicode.MaxASCII] |= blank
	return classes
}()

func is(c byte, wanted class) bool { return classes[c]&wanted != 0 }

// IsHex reports whether a text could be a hexadecimal number.
func IsHex(text string) bool { return isAll(text, hex) }

// isAt is [is] for an offset that may be outside the text.
func isAt(text string, offset int, wanted class) bool {
	return uint(offset) < uint(len(text)) && is(text[offset], wanted)
}

// span returns how many bytes at the start of a text are of a class.
func span(text string, wanted class) int {
	n := 0
	for n < len(text) && is(text[n], wanted) {
		n++
	}
	return n
}

func isAll(text string, wanted class) bool { return span(text, wanted) == len(text) }

func hasAny(text string, wanted class) bool {
	for i := range len(text) {
		if is(text[i], wanted) {
			return true
		}
	}
	return false
}
