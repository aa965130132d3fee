package template

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A draft is a template whose slots have yet to be judged.
type draft struct {
	Template
	slots []draftSlot
}

// A draftSlot is an element of a pattern, with the word before it. By that name the user may keep or drop it.
type draftSlot struct {
	element, name string
}

// A stretch is what the shapes of a cluster have between two of its words.
type stretch struct {
	// opening and closing are the tokens that all begin and end with. One that is a word in some shape has that kind.
	opening, closing  []token.Token
	shortest, longest int
	// These say what any shape has between its opening and its closing.
	hasWords, hasValues bool
	middleGap           token.Gap
}

// add narrows the opening and the closing to what another shape has too.
func (s *stretch) add(tokens []token.Token, isFirst bool) {
	if isFirst {
		*s = stretch{opening: slices.Clone(tokens), closing: slices.Clone(tokens), shortest: len(tokens)}
	}
	s.shortest = min(s.shortest, len(tokens))
	s.longest = max(s.longest, len(tokens))
	agreed := 0
	for agreed < min(len(s.opening), len(tokens)) && unify(&s.opening[agreed], tokens[agreed]) {
		agreed++
	}
	s.opening = s.opening[:agreed]
	agreed = 0
	for agreed < min(len(s.closing), len(tokens)) &&
		unify(&s.closing[len(s.closing)-1-agreed], tokens[len(tokens)-1-agreed]) {
		agreed++
	}
	s.closing = s.closing[len(s.closing)-agreed:]
}

// unify makes a token stand for another too, and reports whether it can. A mark stands only for itself.
func unify(general *token.Token, other token.Token) bool {
	if general.Kind == token.Mark || other.Kind == token.Mark {
		return general.Kind == other.Kind && general.Text == other.Text
	}
	if other.Kind == token.Word {
		general.Kind = token.Word
	} else if general.Kind == token.Measure && general.Text != other.Text {
		general.Text = token.Wildcard // the units differ
	}
	return true
}

// isFixed reports whether all shapes have the same marks and slots.
func (s *stretch) isFixed() bool { return len(s.opening) == s.longest }

// addMiddle notes what a shape has between the opening and the closing, once all have been added.
func (s *stretch) addMiddle(tokens []token.Token) {
	s.closing = s.closing[max(len(s.opening)+len(s.closing)-s.shortest, 0):]
	middle := tokens[len(s.opening) : len(tokens)-len(s.closing)]
	for _, t := range middle {
		s.hasWords = s.hasWords || isWord(t)
		s.hasValues = s.hasValues || t.Kind.IsValue()
	}
	if len(middle) > 0 {
		s.middleGap = middle[0].Gap
	}
}

// writeTo adds the stretch to a template.
func (s *stretch) writeTo(w *writer) {
	if s.isFixed() {
		w.tokens(s.opening)
		return
	}
	// The first and the last word of a phrase are no slots of their own.
	first := slices.IndexFunc(s.opening, isWord)
	if s.hasWords && first >= 0 {
		s.middleGap = s.opening[first].Gap
		s.opening = s.opening[:first]
	}
	for s.hasWords && slices.ContainsFunc(s.closing, isWord) {
		s.closing = s.closing[1:]
	}
	w.tokens(s.opening)
	isValue := func(t token.Token) bool { return t.Kind != token.Mark }
	isBesideSlot := len(s.opening) > 0 && isValue(s.opening[len(s.opening)-1]) ||
		len(s.closing) > 0 && isValue(s.closing[0])
	switch {
	case s.hasWords:
		w.slot(phrase, s.middleGap)
	case s.hasValues && !isBesideSlot:
		w.slot(list, s.middleGap)
	default:
		w.pattern = append(w.pattern, filler)
	}
	w.tokens(s.closing)
}

// A writer puts a draft together.
type writer struct {
	text     strings.Builder
	pattern  []string
	slots    []draftSlot
	lastWord string // since the last slot
}

func (w *writer) write(element, text string, gap token.Gap) {
	if gap != token.NoGap && w.text.Len() > 0 {
		w.text.WriteByte(' ')
	}
	w.text.WriteString(text)
	w.pattern = append(w.pattern, element)
}

func (w *writer) word(t token.Token) {
	w.write(t.Text, t.Text, t.Gap)
	w.lastWord = t.Text
}

func (w *writer) slot(element string, gap token.Gap) {
	w.write(element, token.Wildcard, gap)
	w.slots = append(w.slots, draftSlot{element: element, name: w.lastWord})
	w.lastWord = ""
}

// tokens adds the marks as they are, and a slot for each other token.
func (w *writer) tokens(tokens []token.Token) {
	for _, t := range tokens {
		if t.Kind == token.Mark {
			w.write(t.Text, t.Text, t.Gap)
			continue
		}
		w.slot(one, t.Gap)
		if t.Kind == token.Measure {
			w.text.WriteString(strings.TrimPrefix(t.Text, token.Wildcard))
		}
	}
}

func (w *writer) draft() draft {
	text := w.text.String()
	// Marks that a filler has parted could spell a wildcard.
	if strings.Count(text, token.Wildcard) != len(w.slots) {
		spaced := strings.NewReplacer(list, one, phrase, one, filler, "").Replace(strings.Join(w.pattern, " "))
		text = strings.TrimSpace(spaced)
	}
	return draft{Template: Template{Text: text, Pattern: strings.Join(w.pattern, " ")}, slots: w.slots}
}

// draftOf returns the template of a single message: its words and marks, with a slot for each value.
func draftOf(message []token.Token) draft {
	var w writer
	for i, t := range message {
		if isWord(t) {
			w.word(t)
		} else {
			w.tokens(message[i : i+1])
		}
	}
	return w.draft()
}

// layOut returns the template that fits all shapes of a cluster.
func (m *miner) layOut(c *cluster) draft {
	stretches := make([]stretch, c.skeleton.words()+1)
	var words []token.Token
	isFirst := true
	m.eachAligned(c, func(anchors []int) {
		for i := range stretches {
			stretches[i].add(between(m.shape.message, anchors, i), isFirst)
			if isFirst && i < len(anchors) {
				words = append(words, m.shape.message[anchors[i]])
			}
		}
		isFirst = false
	})
	if slices.ContainsFunc(stretches, func(s stretch) bool { return !s.isFixed() }) {
		m.eachAligned(c, func(anchors []int) {
			for i := range stretches {
				stretches[i].addMiddle(between(m.shape.message, anchors, i))
			}
		})
	}

	var w writer
	for i := range stretches {
		stretches[i].writeTo(&w)
		if i < len(words) {
			w.word(words[i])
		}
	}
	return w.draft()
}

// eachAligned decodes each shape of a cluster, and visits it with the tokens at which it has the cluster's words.
func (m *miner) eachAligned(c *cluster, visit func(anchors []int)) {
	var anchors []int
	for _, number := range c.shapes {
		own, starts := m.skeletonOf(number)
		var fits bool
		anchors, fits = c.skeleton.align(own, 1, anchors)
		if !fits {
			anchors, _ = c.skeleton.align(own, 0, anchors) // a phrase may be empty
		}
		for i, position := range anchors {
			anchors[i] = starts[position]
		}
		visit(anchors)
	}
}

// between returns the tokens before anchor i and after the one before it. After the last anchor they are the rest.
func between(message []token.Token, anchors []int, i int) []token.Token {
	if i < len(anchors) {
		message = message[:anchors[i]]
	}
	if i > 0 {
		message = message[anchors[i-1]+1:]
	}
	return message
}
