package template

import (
	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// Headers are those of the files of one input, after those that a model knows. The zero value has none.
type Headers struct {
	known []header.Header
}

// NewHeaders returns the headers of a catalogue that has passed its check, or is nil.
func NewHeaders(c *Catalogue) *Headers {
	h := new(Headers)
	if c == nil {
		return h
	}
	for _, text := range c.Headers {
		known, _ := header.Parse(text)
		h.known = append(h.known, known)
	}
	return h
}

// Of returns the header of a file whose entries open with the given lines: the first known one that
// most of them have, or else a new one. A few lines may suggest another header than the model's, but
// their messages must be cut as the model's were.
func (h *Headers) Of(opening []string, rules *Rules) header.Header {
	lines := make([][]token.Token, len(opening))
	for i, text := range opening {
		lines[i] = token.Split(nil, rules.mask(text))
	}
	for _, known := range h.known {
		whole := 0
		var cut header.Cut
		for _, line := range lines {
			known.Cut(line, &cut)
			if cut.IsWhole {
				whole++
			}
		}
		if 2*whole >= len(lines) {
			return known
		}
	}
	learned := header.Learn(lines)
	h.known = append(h.known, learned)
	return learned
}

// Texts returns the headers as a catalogue has them.
func (h *Headers) Texts() []string {
	var texts []string
	for _, known := range h.known {
		texts = append(texts, known.String())
	}
	return texts
}
