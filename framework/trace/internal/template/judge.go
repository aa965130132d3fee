package template

import (
	"maps"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// judge gives a draft its slots, from the messages of the shapes that it fits. A rare
// template is no evidence, so its events have only the values that are known to matter.
func (m *miner) judge(d draft, shapes []int32, isRare bool) Template {
	t := d.Template
	t.Slots = make([]Slot, len(d.slots))
	for _, name := range m.fieldNames(shapes) {
		t.Fields = append(t.Fields, Slot{Name: name})
	}
	surveys := m.newSurveys(d, t.Fields)
	matters := func(s *survey) bool { return !isRare || s.isOutcome || s.detail == Whole }
	if !slices.ContainsFunc(surveys, matters) {
		return t
	}
	m.survey(&t, shapes, surveys)

	var poolable []*Slot
	for i, slot := range t.allSlots() {
		judged, texts := surveys[i].judge(isRare)
		judged.Name = slot.Name
		judged.Usual = slices.DeleteFunc(texts.commonestFirst(), func(text string) bool {
			return m.isPrivate(texts[text]) && !isBare(text)
		})
		// That a field is there may say as much as its value, as an error's does.
		if judged.Detail == Open && !isRare && surveys[i].forms[""] != nil && slot.Name != "" {
			judged.Usual = []string{"", token.Wildcard}
		}
		*slot = judged
		if len(judged.Usual) > 1 && judged.Detail != Whole && !surveys[i].isOutcome {
			poolable = append(poolable, slot)
		}
	}
	if m.opts.isTrial {
		doubtSmallSlots(&t, surveys)
	} else {
		m.pool(&t, shapes, poolable)
	}
	return t
}

// newSurveys returns one for each slot of a draft, and then for each of its fields.
func (m *miner) newSurveys(d draft, fields []Slot) []*survey {
	var surveys []*survey
	for _, own := range d.slots {
		s := m.newSurvey(own.name, m.opts.AreAllOutcomes)
		s.isDropped = s.isDropped || own.element == list && s.detail != Whole
		surveys = append(surveys, s)
	}
	for _, field := range fields {
		name := field.Name
		if isOfHeader(name) {
			name = headerField
		}
		surveys = append(surveys, m.newSurvey(name, hasName(m.opts.Outcomes, name)))
	}
	for element := range strings.FieldsSeq(d.Pattern) {
		if hasName(m.opts.Rules.Keep, element) {
			m.named.Store(strings.ToLower(element), nil) // a value that never varies is part of the event as it is
		}
	}
	return surveys
}

// isBare reports whether a slot's text quotes nothing of the log.
func isBare(text string) bool { return text == "" || text == token.Wildcard }

// allSlots returns those of the message, and then the fields.
func (t *Template) allSlots() []*Slot {
	var slots []*Slot
	for i := range t.Slots {
		slots = append(slots, &t.Slots[i])
	}
	for i := range t.Fields {
		slots = append(slots, &t.Fields[i])
	}
	return slots
}

// fieldNames returns the sorted names of the fields that any of some shapes has.
func (m *miner) fieldNames(shapes []int32) []string {
	names := make(map[string]bool)
	for _, number := range shapes {
		if strings.IndexByte(m.log.Shapes[number], fieldTag) < 0 {
			continue
		}
		m.shape.decode(m.log.Shapes[number])
		for _, field := range m.shape.fields {
			if !slices.Contains(m.result.PrivateFields, field.name) {
				names[field.name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// survey shows each survey what the shapes have in its slot.
func (m *miner) survey(t *Template, shapes []int32, surveys []*survey) {
	var wanted []int
	var values []string
	m.eachBound(t, shapes, func(number int32, cells []cell) {
		wanted = wanted[:0]
		for i, s := range surveys {
			if s.addShape(cells[i], &m.shapes[number].support) {
				wanted = append(wanted, i)
			}
		}
		for _, row := range m.rowsOf(number) {
			if len(wanted) == 0 {
				break
			}
			values = splitValues(values[:0], m.log.Values(row.Number))
			for _, i := range wanted {
				surveys[i].addValue(cells[i].spell(surveys[i].detail, values), row.Trace)
			}
			wanted = slices.DeleteFunc(wanted, func(i int) bool { return surveys[i].values == nil })
		}
	})
}
