package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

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

// scanPath scans a path or a URL, of which the first bytes are known to be a part.
func scanPath(text string, known int) (int, Kind) {
	isURL := strings.HasPrefix(text[max(known-2, 0):], "://")
	end := known
	for end < len(text) {
		c := text[end]
		if c == '<' && strings.HasPrefix(text[end:], Wildcard) {
			end += len(Wildcard)
			continue
		}
		if c == ' ' && !isURL {
			folder := spacedFolderLength(text[:end], text[end:])
			if folder > 0 {
				end += folder
				continue
			}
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

// spacedFolderLength returns how much of the text after a path is the rest of a folder's name, as in
// Program Files (x86)\\, with its slash. It takes a few words that begin with capitals. Otherwise it returns 0.
func spacedFolderLength(path, after string) int {
	const mostWords = 3
	end := 0
	for words := 0; words < mostWords && strings.HasPrefix(after[end:], " "); words++ {
		if !isAt(after, end+1, upper) && !strings.HasPrefix(after[end:], " (x") {
			return 0
		}
		end++
		for end < len(after) && (is(after[end], part) || after[end] == '(' || after[end] == ')') {
			end++
		}
		// What follows the slash is a name, where a protocol has its version.
		if end < len(after) && strings.IndexByte(`/\`, after[end]) >= 0 && strings.IndexByte(path, after[end]) >= 0 {
			if after[end] == '/' && !isAt(after, end+1, letter) {
				return 0
			}
			return end + 1
		}
	}
	return 0
}

func isPunctuation(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsPunct(r) || unicode.IsSpace(r)
}
