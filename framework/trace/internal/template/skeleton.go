package template

import (
	"encoding/binary"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A skeleton is the words of a message by their numbers, with a [gap] wherever values or varying words stand.
// It has no marks, so a list's length and an empty pair of brackets make no difference.
type skeleton []int32

// gap is the number of no word.
const gap = 0

// add appends an element, unless it is a gap after a gap.
func (s skeleton) add(element int32) skeleton {
	if element == gap && len(s) > 0 && s[len(s)-1] == gap {
		return s
	}
	return append(s, element)
}

// masked returns the skeleton with a gap in place of each element for which a test holds.
func (s skeleton) masked(test func(position int) bool) skeleton {
	masked := make(skeleton, 0, len(s))
	for position, element := range s {
		if test(position) {
			element = gap
		}
		masked = masked.add(element)
	}
	return masked
}

func (s skeleton) words() int {
	words := 0
	for _, element := range s {
		if element != gap {
			words++
		}
	}
	return words
}

// appendKey appends bytes that only an equal skeleton has.
func (s skeleton) appendKey(key []byte) []byte {
	for _, element := range s {
		key = binary.AppendUvarint(key, uint64(element))
	}
	return key
}

// align returns where each word of a general skeleton stands in a particular one, or false if it does not fit.
// Each gap takes at least the given number of elements.
func (s skeleton) align(particular skeleton, least int, positions []int) ([]int, bool) {
	positions = positions[:0]
	// On a mismatch the last gap takes one more element, as the star of a glob does.
	lastGap := -1
	var afterGap, wordsBeforeGap int
	var own, other int // the positions in the two skeletons
	for own < len(s) || other < len(particular) {
		switch {
		case own < len(s) && s[own] == gap:
			other += least
			lastGap = own
			afterGap = other
			wordsBeforeGap = len(positions)
			own++
		case own < len(s) && other < len(particular) && s[own] == particular[other]:
			positions = append(positions, other)
			own++
			other++
		case lastGap < 0 || afterGap >= len(particular):
			return positions, false
		default:
			afterGap++
			own = lastGap + 1
			other = afterGap
			positions = positions[:wordsBeforeGap]
		}
	}
	return positions, other == len(particular)
}

// A lexicon numbers words. A word that stands where values do has another number than the same word elsewhere.
type lexicon struct {
	numbers map[lexeme]int32
	lexemes []lexeme // by number
	// isName has the words that have been among the texts of an open slot.
	isName map[int32]bool
}

// A lexeme is a word as a [lexicon] knows it.
type lexeme struct {
	text     string
	isQuoted bool
	// isAssigned says that it follows an equals sign.
	isAssigned bool
}

func newLexicon() *lexicon {
	return &lexicon{numbers: make(map[lexeme]int32), lexemes: []lexeme{gap: {}}, isName: make(map[int32]bool)}
}

// skeletonOf returns that of a message, and the token at which each element begins. It reuses both lists.
func (l *lexicon) skeletonOf(message []token.Token, s skeleton, starts []int) (skeleton, []int) {
	s = s[:0]
	starts = starts[:0]
	quoteEnd := -1
	isQuoted := false
	for i, t := range message {
		if t.Kind == token.Mark {
			if i > quoteEnd {
				quoteEnd = endOfQuote(message, i)
				isQuoted = quoteEnd > i && quotesValue(message, i, quoteEnd)
			}
			continue
		}
		element := int32(gap)
		if t.Kind == token.Word {
			isAssigned := i > 0 && message[i-1].IsMark("=") && t.Gap == token.NoGap
			element = l.number(lexeme{text: t.Text, isQuoted: isQuoted && i < quoteEnd, isAssigned: isAssigned})
		}
		s = s.add(element)
		if len(starts) < len(s) {
			starts = append(starts, i)
		}
	}
	return s, starts
}

func (l *lexicon) number(word lexeme) int32 {
	number, isKnown := l.numbers[word]
	if !isKnown {
		number = int32(len(l.lexemes))
		l.numbers[word] = number
		l.lexemes = append(l.lexemes, word)
	}
	return number
}
