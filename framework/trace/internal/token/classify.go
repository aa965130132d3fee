package token

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// The longest codes are SQL's states and the errors of Windows. A longer value is an id, a size or a secret.
const (
	longestNumber = 6
	longestCode   = 12
)

// classify returns the length and the kind of the token that a chunk is, given the text after it.
func (c *chunk) classify(after string) (int, Kind) {
	length := len(c.text)
	switch {
	case c.classes&(digit|joiner) == 0 && !isHash(c.text):
		return length, Word
	case c.ats > 0:
		return length, Masked
	case !is(c.text[0], letter|underscore) && c.text[0] < 0x80:
		return c.classifyNumber(after)
	case c.slashes > 1 || c.slashes == 1 && c.dots > 0 && is(c.text[length-1], letter):
		return length, Path
	case c.dots > 0 && isHost(c.text):
		return length, Masked
	case c.slashes == 1 && c.dots > 0 && is(c.text[strings.IndexAny(c.text, `/\`)+1], digit):
		return length, Measure // a product and its version, as in HTTP/1.1
	case c.classes&digit == 0 && !hasHash(c.text):
		return length, Word
	case c.colons > 1:
		return length, Time
	case c.classes&joiner == 0 && namesSomething(c.text, after):
		return length, Word
	case c.classes&lower == 0 && length <= longestCode:
		return length, Code
	}
	return length, Name
}

// classifyNumber is [chunk.classify] for a chunk that begins with a digit or a sign. A unit may follow it.
func (c *chunk) classifyNumber(after string) (int, Kind) {
	const dotsOfAddress = 3
	length := len(c.text)
	unsigned := strings.TrimLeft(c.text, "+-")
	switch {
	case c.dots >= dotsOfAddress || c.dots > 0 && isHost(c.text):
		return length, Masked
	case c.colons > 1 || c.classes&joiner != 0 && isDateOrClock(unsigned):
		return length, Time
	case c.classes&(letter|underscore) == 0:
		unit := unitAfterNumber(after)
		if unit == 0 && c.classes&joiner == 0 && len(unsigned) <= longestNumber {
			return length, Number
		}
		if unit == 0 && (c.slashes == 1 && c.dots == 0 || c.dots == 2) && length <= len("10.1.10") {
			return length, Code
		}
		return length + unit, Measure
	case c.slashes > 1:
		return length, Path
	case Unit(c.text) != "":
		return length, Measure
	case length <= longestCode && (c.classes&lower == 0 || strings.HasPrefix(unsigned[1:], "x")):
		return length, Code
	}
	return length, Name
}

// isHash reports whether a text is a hexadecimal value that happens to have no digit.
func isHash(text string) bool {
	const shortest = 6
	return len(text) >= shortest && isAll(text, hex)
}

// hasHash is [isHash] for the last part of a text, as in req-fadedb.
func hasHash(text string) bool { return isHash(text[strings.LastIndexAny(text, "-_")+1:]) }

// namesSomething reports whether a word with a short number is that of a function or a key, as in pread64( or ipv4=.
func namesSomething(text, after string) bool {
	const mostDigits = 2
	stem := span(text, letter|underscore)
	isNumbered := stem > 1 && stem < len(text) && len(text)-stem <= mostDigits
	return isNumbered && (strings.HasPrefix(after, "(") || strings.HasPrefix(after, "="))
}

// genericDomains end the name of a host, and hardly anything else.
var genericDomains = strings.Fields("com org net edu gov mil int info biz arpa local localdomain internal lan example")

// isHost reports whether a text is the name of a host, with or without a port. A country's domain
// counts only below two other names, since a file's name ends in two letters too.
func isHost(text string) bool {
	name, _, _ := strings.Cut(text, ":")
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return false
	}
	domain := name[dot+1:]
	isCountry := len(domain) == 2 && isAll(domain, lower) && strings.Contains(name[:dot], ".")
	return isCountry || slices.Contains(genericDomains, domain)
}

// isDateOrClock reports whether a text that begins with a digit has the form 10:00:01, 10:00, 2024-03-01 or 1/Mar/2024.
func isDateOrClock(text string) bool {
	first := span(text, digit)
	if first == len(text) {
		return false
	}
	mark := text[first]
	rest := text[first+1:]
	second := span(rest, digit)
	if mark == ':' {
		return first <= 2 && second == 2
	}
	if second == 0 && timestamp.IsName(rest[:span(rest, letter)]) {
		second = len("Mar")
	}
	hasThird := second < len(rest) && rest[second] == mark && isAt(rest, second+1, digit)
	return hasThird && first <= len("2024") && second <= len("Mar") && mark != '.'
}
