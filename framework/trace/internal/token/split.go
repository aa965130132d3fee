package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTokens is the most tokens that are made of one text. All that follows them is one masked value.
const MaxTokens = 1000

// Split appends the tokens of a text to a list.
func Split(tokens []Token, text string) []Token {
	first := len(tokens)
	gap := NoGap
	for offset := 0; offset < len(text); {
		c := text[offset]
		if is(c, blank) {
			gap = widen(gap, c)
			offset++
			continue
		}
		if len(tokens)-first == MaxTokens {
			tokens = append(tokens, Mask(gap))
			break
		}
		length, kind := scan(text, offset)
		if kind == Mark && c >= utf8.RuneSelf && isInvisible(text[offset:]) {
			gap = max(gap, Space)
		} else {
			own := text[offset : offset+length]
			tokens = append(tokens, Token{Text: own, Kind: kind, Gap: gap, Start: int32(offset)})
			gap = NoGap
		}
		offset += length
	}
	return tokens[:first+len(joinTimes(tokens[first:]))]
}

func widen(gap Gap, c byte) Gap {
	if gap == NoGap && c != '\t' {
		return Space
	}
	return Padding
}

func isInvisible(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(r) || !unicode.IsGraphic(r)
}

// scan returns the length and the kind of the token that begins at an offset.
func scan(text string, offset int) (int, Kind) {
	rest := text[offset:]
	c := rest[0]
	switch {
	case is(c, digit) && (offset == 0 || text[offset-1] != ',') && groupedLength(rest) > 0:
		length := groupedLength(rest)
		return length + unitAfterNumber(rest[length:]), Measure
	case c == 'M' && strings.HasPrefix(rest, browserOpening):
		return agentLength(rest), Masked
	case is(c, part):
		return scanChunk(rest, 0)
	case c >= utf8.RuneSelf:
		return scanForeign(rest)
	case strings.HasPrefix(rest, Wildcard):
		return len(Wildcard), Masked
	case isAt(text, offset-1, part) || offset > 0 && strings.IndexByte(")]*", text[offset-1]) >= 0:
		return 1, Mark // it joins what comes before and after, and opens nothing
	case (c == '-' || c == '+') && isAt(rest, 1, digit):
		return scanChunk(rest, 1)
	case c == ':' && strings.HasPrefix(rest, "::") && isAt(rest, 2, digit):
		return span(rest[2:], hex) + 2, Masked
	case c == '[' && bracketedAddressLength(rest) > 0:
		return bracketedAddressLength(rest), Masked
	case opensPath(rest):
		return scanPath(rest, 1)
	}
	return 1, Mark
}

// groupedLength returns the length of a number that has commas between its thousands, or 0.
func groupedLength(text string) int {
	const group = len(",000")
	end := span(text, digit)
	if end >= group || !strings.HasPrefix(text[end:], ",") {
		return 0
	}
	for strings.HasPrefix(text[end:], ",") && isAt(text, end+1, part) {
		if span(text[end+1:], part) != group-1 || span(text[end+1:], digit) != group-1 {
			return 0 // the commas are those of a list
		}
		end += group
	}
	if end < group {
		return 0
	}
	if strings.HasPrefix(text[end:], ".") && isAt(text, end+1, digit) {
		end += 1 + span(text[end+1:], digit)
	}
	return end
}

// bracketedAddressLength returns that of an IPv6 address with its port, as in [::1]:80, or else 0.
func bracketedAddressLength(text string) int {
	end := 1
	for isAt(text, end, hex) || strings.HasPrefix(text[end:], ":") {
		end++
	}
	if !strings.HasPrefix(text[end:], "]:") || !isAt(text, end+2, digit) || strings.Count(text[:end], ":") < 2 {
		return 0
	}
	return end + 2 + span(text[end+2:], digit)
}

// browserOpening is how every browser begins its User-Agent.
const browserOpening = "Mozilla/"

// agentLength returns the length of a User-Agent: products with their versions, and comments
// (RFC 9110, section 10.1.5).
func agentLength(text string) int {
	end := span(text, part|joiner)
	for strings.HasPrefix(text[end:], " ") {
		rest := text[end+1:]
		length := span(rest, part|joiner)
		switch {
		case strings.HasPrefix(rest, "("):
			length = strings.IndexByte(rest, ')') + 1
		case strings.HasPrefix(rest, "like Gecko"):
			length = len("like Gecko")
		case !strings.Contains(rest[:length], "/") && rest[:length] != "Mobile":
			length = 0
		}
		if length == 0 {
			break
		}
		end += 1 + length
	}
	return end
}

// unspaced lists the scripts that are written without spaces between words.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// scanForeign scans a token that begins outside ASCII. A word ends where the script changes.
func scanForeign(text string) (int, Kind) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case isLatin(r):
		return scanChunk(text, 0)
	case unicode.In(r, unspaced...) || unicode.Is(unicode.So, r): // a symbol such as ✓ may be all that a line says
		return size, Word
	case !unicode.IsLetter(r):
		return size, Mark
	}
	endsWord := func(r rune) bool {
		return isLatin(r) || unicode.In(r, unspaced...) || !unicode.IsLetter(r) && !unicode.IsMark(r)
	}
	length := strings.IndexFunc(text, endsWord)
	if length < 0 {
		return len(text), Word
	}
	return length, Word
}

// isLatin is also true of both ways to write the micro sign, which stands before Latin units.
func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) || r == 'µ' }

// latinAt returns the length of the Latin letter outside ASCII that stands at an offset, or 0.
func latinAt(text string, offset int) int {
	if offset >= len(text) || text[offset] < utf8.RuneSelf {
		return 0
	}
	r, size := utf8.DecodeRuneInString(text[offset:])
	if isLatin(r) || r == 'μ' && isAt(text, offset-1, digit) {
		return size
	}
	return 0
}
