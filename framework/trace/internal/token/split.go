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
			tokens = append(tokens, Token{Text: Wildcard, Kind: Masked, Gap: gap})
			break
		}
		length, kind := scan(text, offset)
		if kind == Mark && c >= utf8.RuneSelf && isInvisible(text[offset:]) {
			gap = max(gap, Space)
		} else {
			tokens = append(tokens, Token{Text: text[offset : offset+length], Kind: kind, Gap: gap, Start: int32(offset)})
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

// browserOpening is how every browser begins its User-Agent.
const browserOpening = "Mozilla/"

// agentLength returns the length of a User-Agent: products with their versions, and comments (RFC 9110, section 10.1.5).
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

func opensPath(text string) bool {
	switch text[0] {
	case '/':
		return len(text) == 1 || text[1] != '*' && text[1] != '>'
	case '.', '~':
		return strings.HasPrefix(text[1:], "/") || strings.HasPrefix(text[1:], "./")
	case '\\':
		return strings.HasPrefix(text, `\\`) && isAt(text, 2, part)
	}
	return false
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

// A chunk is letters and digits, with the marks that join them.
type chunk struct {
	text    string
	classes class // of all its bytes together
	// These count some of the joiners.
	dots, colons, slashes, ats int
}

// scanChunk scans a token that begins with a letter or a digit, after a sign of the given length.
func scanChunk(text string, signLength int) (int, Kind) {
	var c chunk
	end := signLength
	for {
		for end < len(text) && is(text[end], part) {
			c.classes |= classes[text[end]]
			end++
		}
		if end == len(text) || is(text[end], blank) {
			break
		}
		if size := latinAt(text, end); size > 0 {
			c.classes |= lower
			end += size
			continue
		}
		if text[end] == ':' && c.colons == 0 {
			if length, kind := scanAtColon(text, end); length > 0 {
				return length, kind
			}
		}
		if !c.joins(text, end) {
			break
		}
		c.count(text[end])
		end++
	}
	c.text = text[:end]
	return c.classify(text[end:])
}

// joins reports whether the mark at an offset is within the chunk.
func (c *chunk) joins(text string, offset int) bool {
	switch text[offset] {
	case ':':
		// A colon is within a clock, or before a port. After a plain word it ends a key.
		return isAt(text, offset+1, digit) && (is(text[offset-1], digit) && !isKey(text[:offset]) || isHost(text[:offset]))
	case ',':
		return c.colons > 0 && c.dots == 0 && span(text[offset+1:], digit) == len("000") // as in 10:00:01,250
	}
	return is(text[offset], joiner) && (isAt(text, offset+1, part) || latinAt(text, offset+1) > 0)
}

// isKey reports whether a text is a word with a number after it, such as code2.
func isKey(text string) bool { return is(text[0], letter) && isAll(text, part) }

func (c *chunk) count(mark byte) {
	c.classes |= joiner
	switch mark {
	case '.':
		c.dots++
	case ':':
		c.colons++
	case '/', '\\':
		c.slashes++
	case '@':
		c.ats++
	}
}

// scanAtColon scans the tokens that show what they are at their first colon: URLs, paths with a drive, and
// hardware and IPv6 addresses. For any other the length is 0.
func scanAtColon(text string, colon int) (int, Kind) {
	const longestGroup, colonsOfHardware = 4, 5
	if strings.HasPrefix(text[colon:], "://") || colon == 1 && strings.HasPrefix(text[colon:], `:\`) {
		return scanPath(text, colon+2)
	}
	if colon > longestGroup || !isAll(text[:colon], hex) {
		return 0, Mark
	}
	end := colon
	for isAt(text, end, hex) || end < len(text) && text[end] == ':' {
		end++
	}
	address := strings.TrimSuffix(text[:end], ":")
	isShortened := strings.Contains(address, "::") && hasAny(address, digit)
	if isAt(text, end, part) || !isShortened && strings.Count(address, ":") < colonsOfHardware {
		return 0, Mark
	}
	return len(address), Masked
}

// scanPath scans a path or a URL, of which the first bytes are known to be a part.
func scanPath(text string, known int) (int, Kind) {
	isURL := strings.Contains(text[:known], ":")
	end := known
	for end < len(text) {
		c := text[end]
		if c == '<' && strings.HasPrefix(text[end:], Wildcard) {
			end += len(Wildcard)
			continue
		}
		if is(c, blank|pathEnd) {
			break
		}
		isURL = isURL || c == '?'
		if c == ':' && !isURL && !isAt(text, end+1, digit) {
			break
		}
		if c >= utf8.RuneSelf && utf8.RuneStart(c) && isPunctuation(text[end:]) {
			break
		}
		end++
	}
	// A stop or a colon after a path belongs to the sentence.
	return max(len(strings.TrimRight(text[:end], ".:")), known), Path
}

func isPunctuation(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsPunct(r) || unicode.IsSpace(r)
}
