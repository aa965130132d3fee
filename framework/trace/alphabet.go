package trace

import (
	"slices"
	"strconv"

	"github.com/flexgo/flexgo/framework/trace/internal/template"
)

// A Symbol is an index into an [Alphabet].
type Symbol = int32

// An Alphabet numbers strings in the order in which they were first seen.
// The zero value is empty. Once a set or model is shared, so is its alphabet,
// and nothing may be added to it.
type Alphabet struct {
	names   []string
	symbols map[string]Symbol
	sealed  int // how many of the names stand for rare events
}

// NewAlphabet returns an alphabet of the given names. Repeats count once.
func NewAlphabet(names ...string) *Alphabet {
	a := new(Alphabet)
	for _, name := range names {
		a.Add(name)
	}
	return a
}

// Add returns the symbol of name, numbering it if it is new.
func (a *Alphabet) Add(name string) Symbol {
	s, ok := a.symbols[name]
	if !ok {
		if a.symbols == nil {
			a.symbols = make(map[string]Symbol)
		}
		s = Symbol(len(a.names))
		a.symbols[name] = s
		a.names = append(a.names, name)
		if template.IsSealed(name) {
			a.sealed++
		}
	}
	return s
}

// Find returns the symbol of name, if it has one.
func (a *Alphabet) Find(name string) (Symbol, bool) {
	s, ok := a.symbols[name]
	return s, ok
}

// Len returns the number of symbols.
func (a *Alphabet) Len() int { return len(a.names) }

// Name returns the string that s stands for.
func (a *Alphabet) Name(s Symbol) string { return a.names[s] }

// Names returns all names, in the order of their symbols.
func (a *Alphabet) Names() []string { return slices.Clone(a.names) }

// Spell returns the names of a trace's symbols.
func (a *Alphabet) Spell(trace []Symbol) []string {
	names := make([]string, len(trace))
	for i, s := range trace {
		names[i] = a.names[s]
	}
	return names
}

// Into maps each symbol of a to the symbol of the same name in other, or to
// other.Len() if other lacks it. A rare event also matches its name in [Set.PublicAlphabet].
func (a *Alphabet) Into(other *Alphabet) []Symbol {
	mapped := make([]Symbol, len(a.names))
	for i, name := range a.names {
		if a == other {
			mapped[i] = Symbol(i)
		} else if symbol, ok := other.Find(name); ok {
			mapped[i] = symbol
		} else {
			mapped[i] = Symbol(other.Len())
		}
	}
	if a != other && a.sealed+other.sealed > 0 {
		a.matchSealed(other, mapped)
	}
	return mapped
}

// matchSealed maps the symbols that other lacks by name, but has once the names of both are sealed.
func (a *Alphabet) matchSealed(other *Alphabet, mapped []Symbol) {
	bySeal := other.symbols
	if a.sealed > 0 && slices.Contains(mapped, Symbol(other.Len())) {
		bySeal = make(map[string]Symbol, other.Len())
		for symbol, name := range other.names {
			bySeal[template.Seal(name)] = Symbol(symbol)
		}
	}
	for i, name := range a.names {
		if int(mapped[i]) < other.Len() {
			continue
		}
		if symbol, ok := bySeal[template.Seal(name)]; ok {
			mapped[i] = symbol
		}
	}
}

// Numerals returns the alphabet "0", "1", and so on, of n symbols.
func Numerals(n int) *Alphabet {
	alphabet := NewAlphabet()
	for i := range n {
		alphabet.Add(strconv.Itoa(i))
	}
	return alphabet
}
