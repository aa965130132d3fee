package table

import (
	"cmp"
	"fmt"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/internal/textfile"
)

// nulls are what databases and data frames write in place of a missing id.
var nulls = []string{"NULL", "null", `\N`, "None", "NaN", "nan", "<nil>", "-"}

// Finish settles the open roles, and returns the log that they make. Warn hears of oddities.
func (g *Gatherer) Finish(warn func(error)) (*events.Gathered, error) {
	if err := g.checkAllFound(); err != nil {
		return nil, err
	}
	id, event, err := g.chooseTexts()
	if err != nil && g.opts.Mining.ListsRows && g.id == nil && g.matcher == nil {
		g.groupAsOne()
		id, event, err = g.chooseTexts()
	}
	if err != nil {
		return nil, textfile.PathError(g.places.Files[0], err)
	}
	if err := cmp.Or(id.check("id_column"), event.check("event_column")); err != nil {
		return nil, err
	}
	if id != nil && !g.opts.Version1 {
		id.texts.Blank(nulls)
	}
	log := &events.Log{Places: &g.places, IDs: g.idsOf(id)}
	if err := g.setNames(log, event); err != nil {
		return nil, textfile.PathError(g.places.Files[0], err)
	}
	g.warnOfMissingOutcomes(warn)
	gathered := &events.Gathered{Log: log, Roles: record.Roles{Event: event.role(), Time: record.None}}
	if id != nil {
		gathered.Roles.ID = id.role()
	}

	time, err := g.chooseTime(log, id, event)
	if err != nil {
		return nil, err
	}
	if time != nil {
		log.Times = time.times
		log.AreCounters = time.rank == counters
		gathered.Roles.Time = time.role()
	}
	if g.stage != nil {
		gathered.Stages = &g.stage.texts
		gathered.Roles.Lifecycle = g.stage.role()
	}
	if g.label != nil {
		log.Labels = g.labels(log.IDs, warn)
	}
	return gathered, nil
}

// groupAsOne puts all rows into one trace, for a list of them that needs no ids.
func (g *Gatherer) groupAsOne() {
	g.matcher = events.NewMatcher(events.Grouping{}, &g.matched)
	for range g.places.Len() {
		g.matched.AddNumber(0)
	}
}

// setNames gives a log the events of a field. They are messages by the field's name, by a model, or by their own look.
func (g *Gatherer) setNames(log *events.Log, event *textField) error {
	if !event.isMessage() && (g.opts.MinesEvents || !event.isGiven && isProse(event)) {
		var err error
		event, err = event.asMessages(g.opts.Mining)
		if err != nil {
			return err
		}
	}
	log.Names = &event.texts
	if event.isMessage() {
		log.Messages = event.messages
	}
	return nil
}

// idsOf returns the trace of each row. The field is nil where a pattern or a window groups them.
func (g *Gatherer) idsOf(id *textField) *events.Texts {
	if id == nil {
		return &g.matched
	}
	return &id.texts
}

// labels returns the label of each trace. If one changes within a trace they belong to events, and there are none.
func (g *Gatherer) labels(ids *events.Texts, warn func(error)) []string {
	labels := make([]string, len(ids.Distinct))
	isLabelled := make([]bool, len(labels))
	for row := range ids.Len() {
		trace := ids.At(row)
		if trace == events.None {
			continue
		}
		label := g.label.texts.Text(row)
		if isLabelled[trace] && labels[trace] != label {
			err := fmt.Errorf("the label changes within the trace %.60q, so the labels are ignored",
				ids.Distinct[trace])
			warn(g.places.At(row, err))
			return nil
		}
		labels[trace] = label
		isLabelled[trace] = true
	}
	return labels
}
