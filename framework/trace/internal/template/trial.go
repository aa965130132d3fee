package template

import (
	"context"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// Trial mines the beginning of a log, and returns templates for [Parser.MaskBy].
//
// Each new name in an open slot makes a new shape, so a long log of names would take time and memory for each
// of its lines. But a slot that has had very many texts stays open, whatever follows. Its texts can be masked at once.
func Trial(ctx context.Context, log Log, opts Options) []Template {
	opts.isTrial = true
	result, _ := Mine(ctx, log, opts) // if it is cancelled so is the reading, which says so
	return result.Catalogue.Templates
}

// doubtSmallSlots leaves a trial's slots unmasked, but for those that have taken too many texts ever to close.
func doubtSmallSlots(t *Template, surveys []*survey) {
	for i, slot := range t.allSlots() {
		if len(surveys[i].forms) <= mostRoutes {
			slot.Detail = Whole
		}
	}
}

// A masker hides in a message what its template's event would not show. It is for one goroutine.
type masker struct {
	templates []Template
	index     *index
	masked    []token.Token
}

// MaskBy makes a parser mask the texts of slots that some templates say are no part of their events.
func (p *Parser) MaskBy(templates []Template) {
	p.memo = memo{}
	if len(templates) > 0 {
		p.masker = &masker{templates: templates, index: newIndex(templates)}
	}
}

// mask returns a message with those texts masked, and its template if it has one. The masker may be nil.
func (m *masker) mask(message []token.Token) ([]token.Token, *Template) {
	if m == nil {
		return message, nil
	}
	found, spans := m.index.find(message)
	if found < 0 {
		return message, nil
	}
	t := &m.templates[found]
	m.masked = m.masked[:0]
	copied := 0
	for i, at := range spans {
		m.masked = append(m.masked, message[copied:at.start]...)
		m.masked = appendMasked(m.masked, message[at.start:at.end], t.Slots[i].Detail)
		copied = at.end
	}
	m.masked = append(m.masked, message[copied:]...)
	// A phrase that has become one token may fit another template better.
	if len(m.masked) != len(message) {
		if again, _ := m.index.find(m.masked); again != found {
			return message, t
		}
	}
	return m.masked, t
}

// appendMasked appends as much of a slot's tokens as it takes to spell them in some detail.
func appendMasked(masked, tokens []token.Token, detail Detail) []token.Token {
	isOpen := detail == Open || detail == Capitals && !slices.ContainsFunc(tokens, isShouted)
	if isOpen && slices.ContainsFunc(tokens, isWord) {
		return append(masked, token.Mask(tokens[0].Gap))
	}
	for _, t := range tokens {
		if detail <= Words && (t.Kind == token.Name || t.Kind == token.Path) {
			t = token.Mask(t.Gap)
		}
		masked = append(masked, t)
	}
	return masked
}

// detailOf returns that of a field. Of one that the template lacks, all may matter. The template may be nil.
func (t *Template) detailOf(name string) Detail {
	for i := 0; t != nil && i < len(t.Fields); i++ {
		if t.Fields[i].Name == name {
			return t.Fields[i].Detail
		}
	}
	return Whole
}
