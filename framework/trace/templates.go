package trace

import (
	"cmp"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/template/version1"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/textfile"
)

type (
	// A Catalogue is the templates that were mined from a log, with all that it takes to read later logs alike.
	Catalogue = template.Catalogue
	// A Template is a logging statement.
	Template = template.Template
	// A Slot is a place in a template whose text varies.
	Slot = template.Slot
	// A Detail says how much of a slot's text belongs to its event.
	Detail = template.Detail
	// A Contraster tells which value makes an event new.
	Contraster = template.Contraster
)

// Details has the name of each [Detail].
var Details = template.Details

// Wildcard stands in a template or an event for a value that varies.
const Wildcard = token.Wildcard

// mining returns how messages become events, by options that have passed [Options.Check].
func (o Options) mining() events.Mining {
	rules, _ := template.NewRules(o.Masks, o.KeepFields, o.DropFields)
	mining := events.Mining{Known: o.Templates, Rules: rules, StoresRare: o.StoresRare, ListsRows: o.listsLines}
	if o.Version1 && o.Templates != nil {
		mining.Version1 = version1.New(o.Templates.Version1)
	} else if o.Version1 {
		mining.Version1 = version1.New(nil)
	}
	return mining
}

// checkRulesAgainstModel refuses rules that would give a model's messages other names than it knows them by.
func (o Options) checkRulesAgainstModel() error {
	if o.Like == nil || o.Like.Templates == nil {
		return nil
	}
	differs := func(own, known []string) bool {
		return own != nil && !slices.Equal(slices.Sorted(slices.Values(own)), slices.Sorted(slices.Values(known)))
	}
	like := o.Like
	if differs(o.Masks, like.Masks) || differs(o.KeepFields, like.KeepFields) ||
		differs(o.DropFields, like.DropFields) {
		return advice.Errorf("%s, %s and %s decide what the events are, so the model must be learned again with them",
			advice.Name("mask"), advice.Name("keep_field"), advice.Name("drop_field"))
	}
	return nil
}

// warnOfTemplates reports the signs that the templates are not what the user wants.
func (r *Reader) warnOfTemplates(arranged *events.Arranged) {
	warn := func(err error) { r.given.warn(textfile.PathError(r.first.name, err)) }
	mined := arranged.Mined
	if mined == nil {
		if len(r.given.Masks)+len(r.given.KeepFields)+len(r.given.DropFields) > 0 {
			warn(advice.Errorf("the events are no messages to mine, so %s, %s and %s have no effect",
				advice.Name("mask"), advice.Name("keep_field"), advice.Name("drop_field")))
		}
		return
	}
	if 2*mined.Wordless > len(arranged.Events) {
		warn(advice.Errorf("%d of %d lines have a template with no words, so their events say little; "+
			"to see them, run: flexgo read --templates", mined.Wordless, len(arranged.Events)))
	}
	if r.first.opts.Templates == nil {
		for _, name := range mined.Unmatched {
			warn(advice.Errorf("no template has a value after %q, or a column of that name; "+
				"to see them, run: flexgo read --templates", name))
		}
	}
}

// PublicAlphabet returns the set's alphabet as a model may store it. The name of a mined event that only a trace
// or two back may be one person's text, so it gives way to a digest. [Alphabet.Into] still recognises the event.
func (s *Set) PublicAlphabet() *Alphabet {
	if s.Reading == nil || !slices.ContainsFunc(s.Alphabet.names, s.Reading.Templates.Seals) {
		return s.Alphabet
	}
	public := new(Alphabet)
	for _, name := range s.Alphabet.names {
		if s.Reading.Templates.Seals(name) {
			// A set that was drawn from a model may have the sealed name beside the plain one.
			sealed := template.Seal(name)
			if _, isTaken := s.Alphabet.Find(sealed); !isTaken {
				name = sealed
			}
		}
		public.Add(name)
	}
	return public
}

// Sealed returns how many of the names are digests, from [Set.PublicAlphabet].
func (a *Alphabet) Sealed() int { return a.sealed }

// PublicIDs returns the ids of some traces as a model file may have them: with a digest in place of any
// that has the address of a person or a host.
func PublicIDs(ids []string) []string {
	public := slices.Clone(ids)
	for i, id := range ids {
		if token.HasAddress(id) {
			public[i] = template.Seal(id)
		}
	}
	return public
}

// Contraster returns one for the set's events and those that a model knows. If the events were
// not mined from messages they have no values, and it finds no contrast.
func (s *Set) Contraster(known *Alphabet) *Contraster {
	if s.Reading == nil || s.Reading.Templates == nil {
		return template.NewContraster(nil)
	}
	return template.NewContraster(known.names)
}

// joined returns the reading of two sets together, either of which may have none. It is the first,
// but it also knows which events of the second are rare.
func (o *Options) joined(other *Options) *Options {
	if o == nil || other == nil || other.Templates == nil || other.Templates == o.Templates {
		return cmp.Or(o, other)
	}
	joined := *o
	joined.Templates = o.Templates.WithSealsOf(other.Templates)
	return &joined
}
