package template

import (
	"encoding/binary"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A memo remembers the shapes of recent messages by their texts with every digit made a zero.
// Tokens never depend on which digits stand where, so most lines of most logs need not be split at all.
type memo struct {
	entries map[string]*memoEntry
	key     []byte // of the last lookup
	bytes   int
	// A log of random names or hashes has no hits, and then the memo rests for some lookups.
	credit, rest int
}

// A memoEntry is what all messages of one key have in common.
type memoEntry struct {
	parsed Parsed // with no values
	// values has the range of bytes of each, which is empty if the value is never shown.
	values []span
	// digits has those that are part of the shape, as the 2 of dup2( is. A message must have them too.
	digits []placedDigit
}

// A placedDigit is one at an offset of a message.
type placedDigit struct {
	offset int
	digit  byte
}

const (
	// memoCredit is how many more misses than hits put a memo to rest, and memoRest for how many lookups.
	memoCredit = 2048
	memoRest   = 32 * memoCredit
	memoBytes  = 8 << 20
)

// find returns the entry of a text, or nil.
func (m *memo) find(text string) *memoEntry {
	if m.rest > 0 {
		m.rest--
		m.key = m.key[:0]
		return nil
	}
	m.key = appendZeroed(m.key[:0], text)
	found := m.entries[string(m.key)]
	differs := func(d placedDigit) bool { return text[d.offset] != d.digit }
	if found != nil && !slices.ContainsFunc(found.digits, differs) {
		m.credit = min(m.credit+1, 0)
		return found
	}
	m.credit--
	if m.credit < -memoCredit {
		m.credit = 0
		m.rest = memoRest
	}
	return nil
}

// wants reports whether the memo would keep an entry for the text that it last failed to find.
func (m *memo) wants() bool { return m.rest == 0 && len(m.key) > 0 }

// digitsOf returns those that the forms of some tokens keep.
func digitsOf(tokens []token.Token) []placedDigit {
	var digits []placedDigit
	for _, t := range tokens {
		for offset := range token.KeptDigits(t) {
			digits = append(digits, placedDigit{offset: int(t.Start) + offset, digit: t.Text[offset]})
		}
	}
	return digits
}

// keep remembers the entry of the text that the memo last failed to find.
func (m *memo) keep(entry *memoEntry) {
	if m.entries == nil || m.bytes > memoBytes {
		m.entries = make(map[string]*memoEntry)
		m.bytes = 0
	}
	m.entries[string(m.key)] = entry
	m.bytes += len(m.key) + len(entry.parsed.Shape)
}

// appendZeroed appends a text with every digit made a zero, eight bytes at a time.
func appendZeroed(key []byte, text string) []byte {
	const ones = 0x0101010101010101
	const low, high = 0x7f * ones, 0x80 * ones
	key = append(append(key, text...), "\x00\x00\x00\x00\x00\x00\x00"...)
	for rest := key; len(rest) >= 8; rest = rest[8:] {
		word := binary.LittleEndian.Uint64(rest)
		// After the exclusive or, just the digits are below 10, and adding 118 sets the high bit of all others.
		offsets := word ^ '0'*ones
		areDigits := ^((offsets&low + 118*ones) | offsets) & high
		binary.LittleEndian.PutUint64(rest, word&^(areDigits>>7*0x0f))
	}
	return key[:len(text)]
}
