package template

import (
	"slices"
	"strings"
)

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
		pooled := func(key string) string { return key[:position] + "\x00" + key[position+1:] }
		combinations = combinations.mapped(pooled)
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
		s := combinations[string(key)] // which, unlike a call, makes no copy of the key
		if s == nil {
			s = combinations.at(string(key))
		}
		for _, row := range rows {
			s.see(row.Trace)
		}
	})
	return combinations
}

// shown returns what an event shows of a slot's text.
func (s *Slot) shown(text string) string {
	const mostShown = 4
	if !s.IsPooled || !slices.Contains(s.Usual, text) {
		return text
	}
	shown := s.Usual
	if len(shown) > mostShown {
		shown = append(shown[:mostShown:mostShown], "…")
	}
	return poolOpening + strings.Join(shown, poolJoint) + poolClosing
}

// An event shows the usual texts of a pooled slot as in ‹GET|POST›. Logs hardly ever have such brackets.
const (
	poolOpening = "‹"
	poolJoint   = "|"
	poolClosing = "›"
)

// cutPool cuts an event around its first pool, which is empty if there is none.
func cutPool(event string) (before, pool, after string) {
	before, rest, _ := strings.Cut(event, poolOpening)
	inside, after, isClosed := strings.Cut(rest, poolClosing)
	if !isClosed {
		return event, "", ""
	}
	return before, poolOpening + inside + poolClosing, after
}

// alternatives returns the texts of a pool, or else just the text that is given.
func alternatives(text string) []string {
	if _, pool, _ := cutPool(text); pool != text {
		return []string{text}
	}
	return strings.Split(text[len(poolOpening):len(text)-len(poolClosing)], poolJoint)
}
