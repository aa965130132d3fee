package trace

import (
	"bytes"
	"errors"
	"unicode/utf8"
)

func checkText(text []byte) error {
	if bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text) {
		return errors.New("not UTF-8 text: the file is binary, or in another encoding; save it as UTF-8, or convert it with iconv")
	}
	return nil
}

// An interner turns fields into symbols. Most files name their symbols in one
// or two bytes, and a table finds those three times faster than a map.
type interner struct {
	alphabet *Alphabet
	short    *[1 << 16]Symbol // symbol + 1
}

func newInterner() interner { return interner{NewAlphabet(), new([1 << 16]Symbol)} }

// shortKey is distinct for all names of one or two bytes, none of which begins with a zero.
func shortKey(name []byte) uint16 {
	if len(name) == 1 {
		return uint16(name[0])
	}
	return uint16(name[0])<<8 | uint16(name[1])
}

// known returns the symbol of a short name that has been seen, or else -1.
func (in interner) known(name []byte) Symbol {
	if len(name) > 2 || name[0] == 0 {
		return -1
	}
	return in.short[shortKey(name)] - 1
}

func (in interner) intern(name []byte) (Symbol, error) {
	if symbol, ok := in.alphabet.symbols[string(name)]; ok {
		return symbol, nil
	}
	if err := checkText(name); err != nil {
		return 0, err
	}
	symbol := in.alphabet.Add(string(name))
	if len(name) == 1 || len(name) == 2 {
		in.short[shortKey(name)] = symbol + 1
	}
	return symbol, nil
}
