package timestamp

import (
	"strings"
	"unicode/utf8"
)

// A cursor is a position in a text. It is copied to try one reading, and copied back if that fits.
type cursor struct {
	rest string
	// sawZone says that the cursor has passed over a zone's name or offset.
	sawZone bool
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// peek returns the byte at an offset, or 0 past the end.
func (c *cursor) peek(offset int) byte {
	if offset < len(c.rest) {
		return c.rest[offset]
	}
	return 0
}

// take passes over a literal if it comes next.
func (c *cursor) take(literal string) bool {
	rest, found := strings.CutPrefix(c.rest, literal)
	c.rest = rest
	return found
}

// takeOneOf passes over one of the given ASCII marks and returns it, or else returns 0.
func (c *cursor) takeOneOf(marks string) byte {
	for i := range len(marks) {
		if c.peek(0) == marks[i] {
			c.rest = c.rest[1:]
			return marks[i]
		}
	}
	return 0
}

// skipSpaces reports whether it passed over any. Some locales write no-break spaces in their times.
func (c *cursor) skipSpaces() bool {
	length := len(c.rest)
	for c.takeOneOf(" ") != 0 || c.peek(0) >= utf8.RuneSelf && (c.take("\u00a0") || c.take("\u202f")) {
	}
	return len(c.rest) < length
}

// number passes over a run of digits. The value is of no use if there are more than 18.
func (c *cursor) number() (value, digits int) {
	for isDigit(c.peek(digits)) {
		value = 10*value + int(c.rest[digits]-'0')
		digits++
	}
	c.rest = c.rest[digits:]
	return value, digits
}

// numberAfter passes over a mark and a number of one or two digits, if both come next.
func (c *cursor) numberAfter(mark byte) (int, bool) {
	if c.rest == "" || c.rest[0] != mark {
		return 0, false
	}
	ahead := cursor{rest: c.rest[1:]}
	value, digits := ahead.number()
	if digits != 1 && digits != 2 {
		return 0, false
	}
	*c = ahead
	return value, true
}

// fraction passes over the digits after a decimal mark, and returns them in billionths.
func (c *cursor) fraction() int64 {
	var billionths int64
	for place := int64(1e8); isDigit(c.peek(0)); place /= 10 {
		billionths += place * int64(c.rest[0]-'0')
		c.rest = c.rest[1:]
	}
	return billionths
}

// word passes over a run of ASCII letters.
func (c *cursor) word() string {
	length := 0
	for isLetter(c.peek(length)) {
		length++
	}
	word := c.rest[:length]
	c.rest = c.rest[length:]
	return word
}

// takeWord passes over one of the given words, in any letter case, if it comes next.
func (c *cursor) takeWord(words ...string) bool {
	ahead := *c
	found := ahead.word()
	for _, word := range words {
		if strings.EqualFold(word, found) {
			*c = ahead
			return true
		}
	}
	return false
}

var (
	weekdays = strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
	months   = strings.Fields("January February March April May June July August September October November December")
)

// name passes over one of the names, whole or cut to three letters or more. It returns its number from 1, or else 0.
func (c *cursor) name(names []string) int {
	ahead := *c
	word := ahead.word()
	if len(word) < 3 {
		return 0
	}
	for i, name := range names {
		if word[0]|0x20 == name[0]|0x20 && len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			*c = ahead
			return i + 1
		}
	}
	return 0
}

// IsName reports whether a word is the short name of a month or a weekday.
func IsName(word string) bool {
	if len(word) != 3 || word[0] >= 'a' {
		return false
	}
	c := cursor{rest: word}
	return c.name(months) > 0 || c.name(weekdays) > 0
}
