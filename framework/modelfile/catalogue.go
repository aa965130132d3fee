package modelfile

import (
	"slices"

	"github.com/flexgo/flexgo/framework/trace"
)

// A Catalogue is the stored form of a [trace.Catalogue].
type Catalogue struct {
	Headers   []string   `json:"headers,omitempty"`
	Templates []Template `json:"templates,omitempty"`
	Sealed    []string   `json:"sealed,omitempty"`
	Version1  []string   `json:"version_1,omitempty"`
}

// A Template is the stored form of a [trace.Template].
type Template struct {
	Text    string `json:"text"`
	Pattern string `json:"pattern"`
	Slots   []Slot `json:"slots,omitempty"`
	Fields  []Slot `json:"fields,omitempty"`
}

// A Slot is the stored form of a [trace.Slot].
type Slot struct {
	Name      string              `json:"name,omitempty"`
	Detail    string              `json:"detail"`
	Usual     []string            `json:"usual,omitempty"`
	IsPooled  bool                `json:"pooled,omitempty"`
	IsNumeric bool                `json:"numeric,omitempty"`
	Limit     int                 `json:"limit,omitempty"`
	Folds     map[string][]string `json:"folds,omitempty"`
}

func encodeCatalogue(c *trace.Catalogue) *Catalogue {
	if c == nil {
		return nil
	}
	stored := &Catalogue{Headers: c.Headers, Sealed: c.Sealed, Version1: c.Version1}
	for _, t := range c.Templates {
		stored.Templates = append(stored.Templates, Template{
			Text:    t.Text,
			Pattern: t.Pattern,
			Slots:   encodeSlots(t.Slots),
			Fields:  encodeSlots(t.Fields),
		})
	}
	return stored
}

func encodeSlots(slots []trace.Slot) []Slot {
	var stored []Slot
	for _, s := range slots {
		stored = append(stored, Slot{
			Name:      s.Name,
			Detail:    trace.Details[s.Detail],
			Usual:     s.Usual,
			IsPooled:  s.IsPooled,
			IsNumeric: s.IsNumeric,
			Limit:     s.Limit,
			Folds:     s.Folds,
		})
	}
	return stored
}

// decodeCatalogue leaves what is wrong with a catalogue for [trace.Catalogue.Check] to find.
func decodeCatalogue(stored *Catalogue) *trace.Catalogue {
	if stored == nil {
		return nil
	}
	c := &trace.Catalogue{Headers: stored.Headers, Sealed: stored.Sealed, Version1: stored.Version1}
	slices.Sort(c.Sealed)
	for _, t := range stored.Templates {
		c.Templates = append(c.Templates, trace.Template{
			Text:    t.Text,
			Pattern: t.Pattern,
			Slots:   decodeSlots(t.Slots),
			Fields:  decodeSlots(t.Fields),
		})
	}
	return c
}

func decodeSlots(stored []Slot) []trace.Slot {
	var slots []trace.Slot
	for _, s := range stored {
		slots = append(slots, trace.Slot{
			Name:      s.Name,
			Detail:    trace.Detail(slices.Index(trace.Details, s.Detail)),
			Usual:     s.Usual,
			IsPooled:  s.IsPooled,
			IsNumeric: s.IsNumeric,
			Limit:     s.Limit,
			Folds:     s.Folds,
		})
	}
	return slots
}
