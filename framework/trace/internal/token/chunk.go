package token

import (
	"strings"
)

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
		size := latinAt(text, end)
		if size > 0 {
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
		before := text[:offset]
		return isAt(text, offset+1, digit) && (is(text[offset-1], digit) && !isKey(before) || isHost(before))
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
