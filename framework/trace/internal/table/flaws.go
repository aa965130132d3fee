package table

import (
	"cmp"
	"errors"
	"slices"

	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/suggest"
	"github.com/flexgo/flexgo/internal/textfile"
)

// checkGiven returns the first flaw in a field that has its role.
func (g *Gatherer) checkGiven() error {
	return cmp.Or(g.id.check("id_column"), g.event.check("event_column"), g.label.check(""), g.stage.check(""),
		g.time.check())
}

// check returns the flaw of a field, which may be nil. If a column is missing, it names the option to set.
func (f *textField) check(option string) error {
	if f == nil {
		return nil
	}
	return withOption(f.flaw, option)
}

func (f *timeField) check() error {
	if f == nil {
		return nil
	}
	return withOption(f.flaw, "time_column")
}

func withOption(err error, option string) error {
	if _, isUnknown := errors.AsType[*suggest.Error](err); isUnknown && option != "" {
		return advice.Errorf("%w (see %s)", err, advice.Name(option))
	}
	return err
}

// checkFound returns an error for a given column that no file has had. Of a message, only the first must exist.
func (g *Gatherer) checkFound(f *field, required int, option string) error {
	missing := slices.Index(f.found[:required], false)
	if missing < 0 || !f.isGiven {
		return nil
	}
	unknown := suggest.Unknown("column", f.names[missing], g.columns)
	return withOption(textfile.PathError(g.places.Files[0], unknown), option)
}

func (g *Gatherer) checkAllFound() error {
	var errs []error
	if g.id != nil {
		errs = append(errs, g.checkFound(&g.id.field, len(g.id.names), "id_column"))
	}
	if g.event != nil && g.event.isMessage() {
		errs = append(errs, g.checkFound(&g.event.field, 1, "event_column"))
	} else if g.event != nil {
		errs = append(errs, g.checkFound(&g.event.field, len(g.event.names), "event_column"))
	}
	if g.time != nil {
		errs = append(errs, g.checkFound(&g.time.field, len(g.time.names), "time_column"))
	}
	return cmp.Or(append(errs, g.checkGiven())...)
}

// warnOfMissingOutcomes reports a severity or a status that a given message has, and no row.
// A quiet log may well lack one.
func (g *Gatherer) warnOfMissingOutcomes(warn func(error)) {
	if g.event == nil {
		return
	}
	var missing string
	for i, name := range g.event.names {
		if !g.event.found[i] && outcomeNames.has(name) {
			missing = cmp.Or(missing, name)
		}
	}
	if missing == "" {
		return
	}
	warn(textfile.PathError(g.places.Files[0], advice.Errorf(
		"no row has %q, which is part of the event; if it has another name here, set %s",
		missing, advice.Name("event_column"))))
}
