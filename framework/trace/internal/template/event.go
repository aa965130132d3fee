package template

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// eachBound decodes each of the shapes that a template fits, and visits it with what it has in each slot and field.
func (m *miner) eachBound(t *Template, shapes []int32, visit func(number int32, cells []cell)) {
	var own *index
	if len(t.Slots) > 0 {
		own = newIndex([]Template{*t})
	}
	var cells []cell
	for _, number := range shapes {
		m.shape.decode(m.log.Shapes[number])
		cells = cells[:0]
		if own != nil {
			_, spans := own.find(m.shape.message)
			for _, at := range spans {
				cells = append(cells, m.shape.cell(at))
			}
		}
		for _, field := range t.Fields {
			cells = append(cells, m.shape.cell(m.shape.field(field.Name)))
		}
		visit(number, cells)
	}
}

// eachSpelled visits the messages of some shapes with the text of each slot and field, in its own detail.
// The messages of one shape come together, unless their values may differ.
func (m *miner) eachSpelled(t *Template, shapes []int32, visit func(texts []string, rows []Row)) {
	slots := t.allSlots()
	texts := make([]string, len(slots))
	var valued []int
	var values []string
	m.eachBound(t, shapes, func(number int32, cells []cell) {
		valued = valued[:0]
		for i, slot := range slots {
			if slot.Detail >= Codes || slot.IsNumeric && slices.ContainsFunc(cells[i].tokens, isLettered) {
				valued = append(valued, i)
			} else {
				texts[i] = slot.spell(cells[i])
			}
		}
		rows := m.rowsOf(number)
		if len(valued) == 0 {
			visit(texts, rows)
			return
		}
		for r, row := range rows {
			values = splitValues(values[:0], m.log.Values(row.Number))
			for _, i := range valued {
				texts[i] = slots[i].maskQuantity(cells[i].spell(max(slots[i].Detail, Codes), values))
			}
			visit(texts, rows[r:r+1])
		}
	})
}

func isLettered(t token.Token) bool { return t.Kind == token.Code }

// spell returns a cell's text, for a slot whose detail needs no values.
func (s *Slot) spell(c cell) string {
	switch {
	case len(c.tokens) == 0:
		return ""
	case s.Detail == Open:
		return token.Wildcard
	}
	return foldRoute(c.spell(s.Detail, nil), s.Folds)
}

// maskQuantity returns a wildcard for a number within the slot's limit, and any other text as it is.
func (s *Slot) maskQuantity(text string) string {
	if s.Limit == 0 {
		return text
	}
	if number, err := strconv.Atoi(text); err == nil && 0 <= number && number <= s.Limit {
		return token.Wildcard
	}
	return text
}

// event returns the template with its severity and the texts of its slots and fields.
func (t *Template) event(severity string, texts []string) string {
	opening := []string{severity}
	var closing []string
	for i, field := range t.Fields {
		text := field.shown(texts[len(t.Slots)+i])
		switch {
		case field.isIdle(text):
		case isOfHeader(field.Name):
			opening = append(opening, text+":")
		default:
			closing = append(closing, field.Name+"="+text)
		}
	}
	var message strings.Builder
	rest := t.Text
	for i, slot := range t.Slots {
		before, after, _ := strings.Cut(rest, token.Wildcard)
		text := slot.shown(texts[i])
		if slot.Detail <= Capitals {
			text = cmp.Or(text, token.Wildcard)
		}
		message.WriteString(before + text)
		rest = after
	}
	parts := slices.Concat(opening, []string{message.String() + rest}, closing)
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return cmp.Or(strings.Join(parts, " "), token.Wildcard)
}

// isIdle reports whether a field's text would tell no two events apart, and is not worth showing. That is a field
// that is always there with some value or other, or a name in the header that the template always has.
func (s *Slot) isIdle(text string) bool {
	isOnlyUsual := len(s.Usual) == 1 && s.Usual[0] == text
	if isOfHeader(s.Name) {
		return isBare(text) || isOnlyUsual && text != strings.ToUpper(text) || strings.HasPrefix(text, poolOpening)
	}
	return text == "" || text == token.Wildcard && (isOnlyUsual || len(s.Usual) == 0 && s.Detail == Open)
}

// quotesRareText reports whether the event of some texts has one that its slot does not list.
func (t *Template) quotesRareText(texts []string) bool {
	for i, slot := range t.allSlots() {
		if !isBare(texts[i]) && !slices.Contains(slot.Usual, texts[i]) {
			return true
		}
	}
	return false
}

// name gives each message of some shapes its event. If the template is private, so are all of them.
func (m *miner) name(t *Template, shapes []int32, isPrivate bool) {
	widened := m.withNewFields(t, shapes)
	numbers := make(map[string]int32) // by severity and texts
	var key []byte
	m.eachSpelled(widened, shapes, func(texts []string, rows []Row) {
		key = append(key[:0], m.shape.severity...)
		for _, text := range texts {
			key = append(append(key, valueEnd), text...)
		}
		number, isKnown := numbers[string(key)]
		if !isKnown {
			number = int32(len(m.result.Events))
			numbers[string(key)] = number
			event := Event{Name: widened.event(m.shape.severity, texts), Template: t.Text}
			m.result.Events = append(m.result.Events, event)
			// Any word in capitals may stand in place of a severity, and so may be a name.
			hasOtherLevel := len(m.shape.severity) > 1 && !header.IsLevel(m.shape.severity)
			quotesRareText := hasOtherLevel || widened.quotesRareText(texts)
			m.doubts = append(m.doubts, doubt{isPrivate: isPrivate, quotesRareText: quotesRareText})
		}
		m.result.Events[number].Messages += len(rows)
		for _, row := range rows {
			m.result.EventOf[row.Number] = number
			m.doubts[number].see(row.Trace)
		}
	})
}

func (m *miner) dropsHeader(name string) bool {
	return isOfHeader(name) && hasName(m.opts.Rules.Drop, headerField)
}

// withNewFields returns a template that also has the fields which are new to it. Each makes a new event.
func (m *miner) withNewFields(t *Template, shapes []int32) *Template {
	widened := *t
	widened.Fields = slices.Clone(t.Fields)
	for _, name := range m.fieldNames(shapes) {
		isNamed := func(field Slot) bool { return field.Name == name }
		if !slices.ContainsFunc(t.Fields, isNamed) && !hasName(m.opts.Rules.Drop, name) && !m.dropsHeader(name) {
			widened.Fields = append(widened.Fields, Slot{Name: name, Detail: Codes})
		}
	}
	return &widened
}
