package trace

import (
	"encoding/binary"
	"encoding/json"
)

// packedSet is a set as it travels between processes of one program.
type packedSet struct {
	Names, Labels, IDs [][]byte // which JSON leaves as they are, even if they are not text
	Reading            *Options
	Traces             []byte // each a length and its symbols
}

func mapped[A, B any](list []A, convert func(A) B) (converted []B) {
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

// MarshalBinary gives equal sets equal bytes.
func (s *Set) MarshalBinary() ([]byte, error) {
	raw := func(texts []string) [][]byte { return mapped(texts, func(t string) []byte { return []byte(t) }) }
	p := packedSet{Names: raw(s.Alphabet.names), Labels: raw(s.Labels), IDs: raw(s.IDs), Reading: s.Reading}
	for _, t := range s.All() {
		p.Traces = binary.AppendUvarint(p.Traces, uint64(len(t)))
		for _, symbol := range t {
			p.Traces = binary.AppendUvarint(p.Traces, uint64(symbol))
		}
	}
	return json.Marshal(p)
}

// UnmarshalBinary takes only what [Set.MarshalBinary] made.
func (s *Set) UnmarshalBinary(data []byte) error {
	var p packedSet
	err := json.Unmarshal(data, &p)
	texts := func(raw [][]byte) []string { return mapped(raw, func(b []byte) string { return string(b) }) }
	*s = Set{Alphabet: NewAlphabet(texts(p.Names)...), Labels: texts(p.Labels), IDs: texts(p.IDs), Reading: p.Reading}
	next := func() uint64 {
		n, size := binary.Uvarint(p.Traces)
		p.Traces = p.Traces[size:]
		return n
	}
	for len(p.Traces) > 0 {
		for range next() {
			s.symbols = append(s.symbols, Symbol(next()))
		}
		s.ends = append(s.ends, len(s.symbols))
	}
	return err
}
