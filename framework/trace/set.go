// Package trace holds sequences of symbols and reads them from files.
//
// A [Set] keeps its traces in one flat array of numbered symbols, and an
// [Alphabet] names them. Start with [ReadFile], which reads a whole set; a [Reader] streams one.
//
// [Options] describe how a file is read. What they leave open is settled from the file's own evidence,
// reported in a [Summary], and kept in [Set.Reading] for reading later files alike. Each event keeps its
// [Set.Time] and its [Set.Place].
package trace

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
)

// A Set is a list of traces, which may repeat.
type Set struct {
	Alphabet *Alphabet
	// Labels has each trace's class as it was written, or is nil.
	Labels []string
	// IDs has each trace's name as it was written, or is nil.
	IDs []string
	// Weights has how much each trace counts, or is nil. See [Set.Repeated].
	Weights []float64
	// Reading is how the traces were read from their files, or nil.
	Reading *Options

	symbols []Symbol
	ends    []int // trace i ends just before symbols[ends[i]]

	details *details // nil if the traces come from no file and have no times
	offsets []int32  // by trace, into the details
}

// NewSet returns an empty set.
func NewSet(alphabet *Alphabet) *Set { return &Set{Alphabet: alphabet} }

// Of returns the set of the given traces.
func Of(traces ...[]string) *Set {
	s := NewSet(NewAlphabet())
	for _, names := range traces {
		s.AddNames(names)
	}
	return s
}

// Add appends a copy of trace.
func (s *Set) Add(trace []Symbol) {
	s.symbols = append(s.symbols, trace...)
	s.ends = append(s.ends, len(s.symbols))
}

// AddNames appends a trace, and extends the alphabet as needed.
func (s *Set) AddNames(names []string) {
	for _, name := range names {
		s.symbols = append(s.symbols, s.Alphabet.Add(name))
	}
	s.ends = append(s.ends, len(s.symbols))
}

var errTooManySymbols = fmt.Errorf("the traces exceed the limit of %d symbols", MaxSymbols)

// reserve makes room for a trace of some length, unless that would pass the limit.
func (s *Set) reserve(length int) error {
	if s.Symbols()+s.Len()+length >= MaxSymbols {
		return errTooManySymbols
	}
	if len(s.symbols)+length > cap(s.symbols) {
		// Doubling copies a large file a third as much as append's own growth does.
		s.symbols = append(make([]Symbol, 0, min(2*len(s.symbols)+length, MaxSymbols)), s.symbols...)
	}
	return nil
}

// Len returns the number of traces.
func (s *Set) Len() int { return len(s.ends) }

// Symbols returns the length of all traces together.
func (s *Set) Symbols() int { return len(s.symbols) }

// At returns trace i, which the caller must not change.
func (s *Set) At(i int) []Symbol {
	start := 0
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.symbols[start:s.ends[i]:s.ends[i]]
}

// ID returns the name of trace i, which if there are none is its number from 1.
func (s *Set) ID(i int) string {
	if s.IDs == nil {
		return strconv.Itoa(i + 1)
	}
	return s.IDs[i]
}

// Named returns the same traces with ids, which they keep when some are picked.
func (s *Set) Named() *Set {
	named := *s
	if s.IDs == nil {
		for i := range s.Len() {
			named.IDs = append(named.IDs, s.ID(i))
		}
	}
	return &named
}

// Compact returns the same traces over only the symbols that they use.
func (s *Set) Compact() *Set {
	compact := *s
	compact.Alphabet = NewAlphabet()
	compact.symbols = make([]Symbol, len(s.symbols))
	renamed := slices.Repeat([]Symbol{-1}, s.Alphabet.Len())
	for i, symbol := range s.symbols {
		if renamed[symbol] < 0 {
			renamed[symbol] = compact.Alphabet.Add(s.Alphabet.Name(symbol))
		}
		compact.symbols[i] = renamed[symbol]
	}
	return &compact
}

// All yields the traces in order.
func (s *Set) All() iter.Seq2[int, []Symbol] {
	return func(yield func(int, []Symbol) bool) {
		for i := range s.ends {
			if !yield(i, s.At(i)) {
				return
			}
		}
	}
}

// Pick returns the traces at the given indices, with all that is known of them.
func (s *Set) Pick(indices []int) *Set {
	size := 0
	for _, i := range indices {
		size += len(s.At(i))
	}
	picked := &Set{
		Alphabet: s.Alphabet,
		Reading:  s.Reading,
		details:  s.details,
		symbols:  make([]Symbol, 0, size),
		ends:     make([]int, 0, len(indices)),
	}
	for _, i := range indices {
		picked.Add(s.At(i))
		if s.Labels != nil {
			picked.Labels = append(picked.Labels, s.Labels[i])
		}
		if s.IDs != nil {
			picked.IDs = append(picked.IDs, s.IDs[i])
		}
		if s.Weights != nil {
			picked.Weights = append(picked.Weights, s.Weights[i])
		}
		if s.details != nil {
			picked.offsets = append(picked.offsets, s.offset(i))
		}
	}
	if len(indices) == 0 {
		picked.details = nil
	}
	return picked
}

// Bare returns the same traces with nothing but their symbols, which is cheaper to pick from.
func (s *Set) Bare() *Set { return &Set{Alphabet: s.Alphabet, symbols: s.symbols, ends: s.ends} }

// Distinct returns the first copy of each trace, and for each trace of s the
// index of that copy.
func (s *Set) Distinct() (distinct *Set, indices []int) {
	var firsts []int
	var seen Index
	indices = make([]int, s.Len())
	for i, t := range s.All() {
		number, isNew := seen.Add(t)
		indices[i] = number
		if isNew {
			firsts = append(firsts, i)
		}
	}
	return s.Pick(firsts), indices
}

// Over returns the same traces in the numbering of another alphabet, which must have all their symbols.
func (s *Set) Over(alphabet *Alphabet) (*Set, error) {
	renamed := s.Alphabet.Into(alphabet)
	over := *s
	over.Alphabet = alphabet
	over.symbols = make([]Symbol, len(s.symbols))
	for i, symbol := range s.symbols {
		over.symbols[i] = renamed[symbol]
		if int(renamed[symbol]) == alphabet.Len() {
			return nil, fmt.Errorf("%.40q is not one of the inputs", s.Alphabet.Name(symbol))
		}
	}
	return &over, nil
}

// Concat joins sets by the names of their symbols. Labels and ids are kept if every set has them.
// Times, places and weights are kept where there are any.
func Concat(sets ...*Set) *Set {
	all := NewSet(NewAlphabet())
	labelled := !slices.ContainsFunc(sets, func(s *Set) bool { return s.Labels == nil && s.Len() > 0 })
	named := !slices.ContainsFunc(sets, func(s *Set) bool { return s.IDs == nil && s.Len() > 0 })
	weighted := slices.ContainsFunc(sets, func(s *Set) bool { return s.Weights != nil })
	all.details, all.offsets = joinDetails(sets)
	for _, s := range sets {
		all.Reading = all.Reading.joined(s.Reading)
		if named {
			all.IDs = append(all.IDs, s.IDs...)
		}
		renamed := make([]Symbol, s.Alphabet.Len())
		for i, name := range s.Alphabet.names {
			renamed[i] = all.Alphabet.Add(name)
		}
		for _, end := range s.ends {
			all.ends = append(all.ends, len(all.symbols)+end)
		}
		for _, symbol := range s.symbols {
			all.symbols = append(all.symbols, renamed[symbol])
		}
		if labelled {
			all.Labels = append(all.Labels, s.Labels...)
		}
		for i := 0; weighted && i < s.Len(); i++ {
			all.Weights = append(all.Weights, s.Weight(i))
		}
	}
	return all
}
