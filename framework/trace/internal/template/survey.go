package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A survey gathers what one slot takes, in each detail.
type survey struct {
	name                   string
	capitals, words, forms tally
	// numbers counts the traces in which it had a number. It is negative once it has had anything else.
	numbers int
	// values is in the detail of [Codes], or of [Whole] for a slot that the user keeps. It is
	// nil once they are too many.
	values tally
	detail Detail // of the values

	// isOutcome says that a layout knows the slot to say what happened, which takes the place of evidence.
	isOutcome, isDropped bool
}

const (
	// mostCodes is more statuses than one statement has.
	mostCodes = 16
	// manyNumbers is more hexadecimal ids than happen to have no letter.
	manyNumbers = 10
)

func (m *miner) newSurvey(name string, isOutcome bool) *survey {
	s := &survey{capitals: make(tally), words: make(tally), forms: make(tally), values: make(tally), detail: Codes}
	s.name = name
	s.isOutcome = isOutcome
	s.isDropped = hasName(m.opts.Rules.Drop, name)
	if strings.EqualFold(name, "pid") {
		s.values = nil // the number of a process is steady only until it is started again
	}
	isKept := hasName(m.opts.Rules.Keep, name)
	if isKept {
		s.detail = Whole
		s.values = make(tally)
	}
	if isKept || s.isDropped {
		m.named.Store(strings.ToLower(name), nil)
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
	if len(s.capitals) <= mostKeywords+2 {
		s.capitals.at(c.spell(Capitals, nil)).add(seen)
	}
	if s.numbers >= 0 && len(c.tokens) == 1 && (c.tokens[0].Kind == token.Number || c.tokens[0].Kind == token.Measure) {
		s.numbers += seen.traces
	} else if len(c.tokens) > 0 {
		s.numbers = -1
	}
	s.forms.at(c.spell(Forms, nil)).add(seen)
	isOther := len(c.tokens) == 1 && c.tokens[0].Kind.IsValue() && !mayBeCode(c.tokens[0])
	if s.detail == Codes && isOther {
		s.values = nil
	}
	return s.values != nil
}

func mayBeCode(t token.Token) bool { return isCode(t) || t.Kind == token.Name }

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
	case s.values != nil && (s.isOutcome && s.hasCodes() || !isRare && s.values.areStatuses()):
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
		return Slot{Detail: Forms, Folds: folds, IsNumeric: s.numbers >= manyNumbers}, routes
	case isRare:
		return Slot{}, nil
	case !s.words.vocabulary().isOpen():
		return Slot{Detail: Words}, s.words
	case s.capitals.vocabulary().size == 0:
		return Slot{Detail: Capitals}, s.capitals
	}
	return Slot{}, nil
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
