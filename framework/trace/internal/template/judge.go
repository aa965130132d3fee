package template

import (
	"maps"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A survey gathers what one slot takes, in each detail.
type survey struct {
	name         string
	words, forms tally
	// values is in the detail of [Codes], or of [Whole] for a slot that the user keeps. It is nil once they are too many.
	values tally
	detail Detail // of the values

	// isOutcome says that a layout knows the slot to say what happened, which takes the place of evidence.
	isOutcome, isDropped bool
}

// mostCodes is more statuses than one statement has.
const mostCodes = 16

func (m *miner) newSurvey(name string, isOutcome bool) *survey {
	s := &survey{name: name, words: make(tally), forms: make(tally), values: make(tally), detail: Codes}
	s.isOutcome = isOutcome
	s.isDropped = hasName(m.opts.Rules.Drop, name)
	isKept := hasName(m.opts.Rules.Keep, name)
	if isKept {
		s.detail = Whole
	}
	if isKept || s.isDropped {
		m.named[strings.ToLower(name)] = true
	}
	return s
}

// addShape notes a shape's cell. It reports whether the values of its messages are wanted too.
func (s *survey) addShape(c cell, seen *support) bool {
	if s.isDropped {
		return false
	}
	if len(s.words) <= mostKeywords+2 { // beside a wildcard and the empty text
		s.words.at(c.spell(Words, nil)).add(seen)
	}
	s.forms.at(c.spell(Forms, nil)).add(seen)
	isOther := len(c.tokens) == 1 && c.tokens[0].Kind.IsValue() && !mayBeCode(c.tokens[0])
	if s.detail == Codes && isOther {
		s.values = nil
	}
	return s.values != nil
}

func mayBeCode(t token.Token) bool { return t.Kind == token.Code || t.Kind == token.Name }

// addValue notes the text of one message.
func (s *survey) addValue(text string, trace int32) {
	s.values.at(text).see(trace)
	if s.detail == Codes && len(s.values) > mostKeywords {
		s.values = nil
	}
}

// judge returns the slot with the finest detail in which its vocabulary is closed, and its texts in that detail.
func (s *survey) judge(isRare bool) (Slot, tally) {
	switch {
	case s.isDropped:
		return Slot{}, nil
	case s.detail == Whole:
		return Slot{Detail: Whole}, s.values
	case s.values != nil && s.isOutcome && s.hasCodes():
		return Slot{Detail: Codes}, s.values
	case s.values != nil && !isRare && s.hasClosedCodes():
		slot := Slot{Detail: Codes, Limit: s.values.quantityLimit()}
		if slot.Limit == 0 || len(s.values) <= severalWords {
			return slot, s.values.mapped(slot.maskQuantity)
		}
	}
	routes, folds := foldRoutes(s.forms, s.isOutcome || slices.Contains(methods, s.name))
	forms := routes.vocabulary()
	isSmall := !forms.isLarge() || forms.size <= mostRoutes && hasPaths(routes)
	switch {
	case s.isOutcome && (isSmall || hasPaths(routes)), !isRare && isSmall && forms.isClosed():
		return Slot{Detail: Forms, Folds: folds}, routes
	case isRare || s.words.vocabulary().isOpen():
		return Slot{}, nil
	}
	return Slot{Detail: Words}, s.words
}

func hasPaths(texts tally) bool {
	for text := range texts {
		if strings.Contains(text, "/") {
			return true
		}
	}
	return false
}

// hasCodes reports whether the values say more than their forms do.
func (s *survey) hasCodes() bool {
	for text := range s.values {
		if s.forms[text] == nil {
			return true
		}
	}
	return false
}

func (s *survey) hasClosedCodes() bool {
	codes := s.values.vocabulary()
	if !s.hasCodes() || codes.size > mostCodes || !codes.isClosed() || s.values.isSequence() {
		return false
	}
	// A single name, such as web01 or hunter2, tells nothing apart, and may be a secret.
	only := s.values.commonestFirst()[0]
	tokens := token.Split(nil, only)
	return codes.size > 1 || len(tokens) != 1 || tokens[0].Kind != token.Name
}

// judge gives a draft its slots, from the messages of the shapes that it fits. A rare
// template is no evidence, so its events have only the values that are known to matter.
func (m *miner) judge(d draft, shapes []int32, isRare bool) Template {
	t := d.Template
	t.Slots = make([]Slot, len(d.slots))
	var surveys []*survey
	for _, own := range d.slots {
		s := m.newSurvey(own.name, m.opts.AreAllOutcomes)
		s.isDropped = s.isDropped || own.element == list && s.detail != Whole
		surveys = append(surveys, s)
	}
	for _, name := range m.fieldNames(shapes) {
		t.Fields = append(t.Fields, Slot{Name: name})
		surveys = append(surveys, m.newSurvey(name, hasName(m.opts.Outcomes, name)))
	}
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
			names[field.name] = true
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

// pool keeps the events of a template from being too many. Several closed slots may still keep meeting in
// new combinations, each of which would be a false alarm. So from the largest vocabulary down,
// slots give up telling their usual texts apart, until the combinations are closed too.
func (m *miner) pool(t *Template, shapes []int32, slots []*Slot) {
	varying := 0
	for _, slot := range t.allSlots() {
		if len(slot.Usual) > 1 {
			varying++
		}
	}
	if varying < 2 || len(slots) == 0 {
		return
	}
	slices.SortStableFunc(slots, func(a, b *Slot) int { return len(b.Usual) - len(a.Usual) })
	combinations := m.combinations(t, shapes)
	all := t.allSlots()
	for _, slot := range slots[:min(len(slots), varying-1)] {
		if combinations.vocabulary().isClosed() {
			return
		}
		slot.IsPooled = true
		position := slices.Index(all, slot)
		combinations = combinations.mapped(func(key string) string { return key[:position] + "\x00" + key[position+1:] })
	}
}

// combinations returns the support of each way in which usual texts meet. A key has a byte for each slot.
func (m *miner) combinations(t *Template, shapes []int32) tally {
	combinations := make(tally)
	slots := t.allSlots()
	key := make([]byte, len(slots))
	m.eachSpelled(t, shapes, func(texts []string, rows []Row) {
		for i, slot := range slots {
			key[i] = byte(max(slices.Index(slot.Usual, texts[i]), 0))
		}
		s := combinations[string(key)]
		if s == nil {
			s = combinations.at(string(key))
		}
		for _, row := range rows {
			s.see(row.Trace)
		}
	})
	return combinations
}
