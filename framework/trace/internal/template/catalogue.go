package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A Catalogue is what mining has learned of a log. It reads later logs in the same way, and never changes.
type Catalogue struct {
	// Headers has the types of the leading fields, such as "time level label", for each layout of file.
	Headers   []string
	Templates []Template
	// Sealed has the digests of the templates and events that too few traces back for their text to be stored.
	Sealed []string
	// Version1 has the templates of a model file of that version, which are also its events.
	Version1 []string
}

// A Template is a logging statement.
type Template struct {
	// Text has a wildcard for each slot.
	Text string
	// Pattern has the tokens that a message must have, with a space after each but the last.
	Pattern string
	Slots   []Slot
	// Fields are the slots of the values beside the message, in the order of their names.
	Fields []Slot
}

// In a pattern, these stand for the tokens that vary. All but a filler are slots.
const (
	// one is a word or a value.
	one = token.Wildcard
	// list is any number of values and marks. So is a filler, which the text does not show.
	list   = "<+>"
	filler = "<?>"
	// phrase is any number of any tokens.
	phrase = "<...>"
)

func isSlot(element string) bool { return element == one || element == list || element == phrase }

// A Slot is a place in a template whose text varies.
type Slot struct {
	// Name is set for a field. The words of a header are fields too, named as in "header 2".
	Name string
	// Detail says how much of the text is part of the event.
	Detail Detail
	// Usual has the texts that the slot is known to take, the commonest first. A field that is
	// absent has the empty one.
	Usual []string
	// IsPooled says that all usual texts make one event, since their combinations with other slots are too many.
	IsPooled bool
	// IsNumeric says that the slot has had only numbers, so that a code such as E42 is spelt in any detail.
	IsNumeric bool
	// Limit is set for a small quantity. The numbers from 0 up to it are masked.
	Limit int
	// Folds has the beginnings of paths after which any segment may follow, with the few that keep their names.
	Folds map[string][]string
}

// A Detail says how much of a slot's text belongs to its event. Each includes those before it.
type Detail int

const (
	// Open is none of it: the slot keeps taking new words.
	Open Detail = iota
	// Capitals is a word in capitals, such as FAILED, among names that have none.
	Capitals
	// Words is any word, but no value.
	Words
	// Forms adds what is steady in a name or a path, as in /items/<*>.
	Forms
	// Codes adds short values, such as 404.
	Codes
	// Whole is all of it, which only the user asks for.
	Whole
)

// Details has the name of each [Detail].
var Details = []string{"open", "capitals", "words", "forms", "codes", "whole"}

// Check says what is wrong with a catalogue that comes from a file. It may be nil.
func (c *Catalogue) Check() error {
	if c == nil {
		return nil
	}
	for _, text := range c.Headers {
		if _, err := header.Parse(text); err != nil {
			return err
		}
	}
	for _, t := range c.Templates {
		if err := t.check(); err != nil {
			return fmt.Errorf("the template %.60q %w", t.Text, err)
		}
	}
	return nil
}

func (t *Template) check() error {
	slots := 0
	for element := range strings.FieldsSeq(t.Pattern) {
		if isSlot(element) {
			slots++
		}
	}
	if slots != len(t.Slots) || slots != strings.Count(t.Text, token.Wildcard) {
		return errors.New("does not have the slots of its pattern")
	}
	isUnknown := func(s Slot) bool { return s.Detail < Open || s.Detail > Whole }
	if slices.ContainsFunc(t.Slots, isUnknown) || slices.ContainsFunc(t.Fields, isUnknown) {
		return errors.New("has a slot of an unknown detail")
	}
	return nil
}
