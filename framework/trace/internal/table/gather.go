package table

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/timestamp"
)

// A Gatherer collects the rows of one or more tables of events. It keeps every column that may get a
// role, so that the roles are settled from all rows, also of a stream that can be read only once.
type Gatherer struct {
	opts   Options
	report *events.Report
	places events.Places

	// roles are those that need no evidence, and columns the names that any file has had.
	roles   record.Roles
	columns header

	// These fields have their roles from the start, or are nil.
	id, event, label, stage *textField
	time                    *timeField
	// texts and times are all fields, those above and the candidates for the open roles.
	texts []*textField
	times []*timeField
	// isNarrowed says that the columns whose names suggest no role are no longer gathered.
	isNarrowed bool

	// With an id pattern or a window, the matcher numbers the traces in matched.
	matcher *events.Matcher
	matched events.Texts
}

// NewGatherer returns a gatherer that notes in the report what it leaves out.
func NewGatherer(opts Options, report *events.Report) *Gatherer {
	g := &Gatherer{opts: opts, report: report}
	if opts.Grouping.IsSet() && opts.Given.ID == "" {
		g.matcher = events.NewMatcher(opts.Grouping, &g.matched)
	}
	return g
}

// Read adds the rows of a file.
func (g *Gatherer) Read(ctx context.Context, file *File) error {
	if len(g.places.Files) == 0 {
		g.begin(file)
	}
	g.places.BeginFile(file.name)
	bound := file.header()
	if err := g.bind(file, bound); err != nil {
		return err
	}
	for ctx.Err() == nil {
		r, err := file.next()
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		if len(r.Columns) > len(bound) {
			bound = r.Columns
			if err := g.bindLate(file, r); err != nil {
				return err
			}
		}
		if err := g.add(file, r); err != nil {
			return err
		}
		g.tryMining(ctx)
	}
	return ctx.Err()
}

// begin makes the fields whose roles are known, and proposes the columns of times.
func (g *Gatherer) begin(file *File) {
	h := file.header()
	g.roles = g.opts.roles(file)
	if g.matcher == nil {
		g.id = g.giveText(h.selectRole(cmp.Or(g.roles.ID, strings.Join(h.tagged("id"), ","))).names)
	}
	if g.opts.Given.Event == "" || g.opts.Given.Lifecycle != "" {
		g.roles.Lifecycle = cmp.Or(h.ifPresent(g.roles.Lifecycle), h.best(lifecycleNames))
	}
	g.event = g.giveText(h.selectRole(cmp.Or(g.roles.Event, strings.Join(h.tagged("symb"), ","))).names)
	if g.event != nil && (slices.ContainsFunc(g.event.names, messageNames.has) || g.opts.isLayoutEvent(g.event)) {
		column := cmp.Or(header(g.event.names).best(messageNames), g.event.name())
		g.event.readAsMessage(g.opts.Mining, file.values(column))
		if g.event.messages != nil {
			g.event.messages.AreAllOutcomes = g.opts.isLayoutEvent(g.event)
		}
	}
	g.stage = g.giveText(h.selectRole(g.roles.Lifecycle).names)
	if g.matcher == nil && (g.event == nil || !slices.Equal(g.event.names, h.label())) {
		g.label = g.giveText(h.label())
	}

	if g.roles.Time == "" {
		g.times = proposeTimes(file)
	} else if g.roles.Time != record.None {
		g.time = sampleTimes(file, h.split(g.roles.Time))
		g.time.isGiven = true
		g.times = []*timeField{g.time}
	}
	if g.time != nil && !g.opts.Version1 {
		for _, name := range h.where(counterNames.has) {
			g.times = append(g.times, sampleTimes(file, []string{name}))
		}
	}
}

// giveText returns a new field that has a role, or nil if no columns are named.
func (g *Gatherer) giveText(names []string) *textField {
	if len(names) == 0 {
		return nil
	}
	f := newTextField(names, 0, g.opts.Version1)
	f.isGiven = true
	g.texts = append(g.texts, f)
	return f
}

// bind finds each field's columns in a file, after proposing those that no file has had.
func (g *Gatherer) bind(file *File, h header) error {
	known := len(g.columns)
	for _, name := range h {
		if name != "" && g.columns[:known].find(name) < 0 && !slices.Contains(g.columns[known:], name) {
			g.columns = append(g.columns, name)
		}
	}
	for _, name := range g.columns[known:] {
		g.proposeText(file, name, g.columns[:known])
	}
	g.proposeBeside(file, g.columns[known:])
	for _, f := range g.texts {
		f.bind(file, h)
	}
	for _, f := range g.times {
		f.bind(file, h)
	}
	return g.checkGiven()
}

// bindLate is bind for a record that brings new columns. Its values are all the evidence that they hold times.
func (g *Gatherer) bindLate(file *File, r *record.Record) error {
	for column, name := range r.Columns {
		if g.roles.Time != "" || slices.Contains(g.columns, name) {
			continue
		}
		f := newTimeField([]string{name}, g.places.Len())
		f.judge([]string{r.Cell(column)})
		if f.rank < notTimes {
			g.times = append(g.times, f)
		}
	}
	return g.bind(file, r.Columns)
}

// proposeText begins to gather a new column, if it may get one of the open roles. Earlier
// has the columns that are not new.
func (g *Gatherer) proposeText(file *File, name string, earlier header) {
	if !g.mayGetRole(name) {
		return
	}
	f := newTextField([]string{name}, g.places.Len(), g.opts.Version1)
	if g.event == nil && messageNames.has(name) {
		f.readAsMessage(g.opts.Mining, file.values(name))
		for _, other := range earlier {
			if g.standsBeside(file, other) {
				f.addBeside(other)
			}
		}
	}
	g.texts = append(g.texts, f)
}

// proposeBeside adds new columns to the messages that may become the event, where they belong to those.
func (g *Gatherer) proposeBeside(file *File, names header) {
	messages := where(g.texts, (*textField).isMessage)
	if len(messages) == 0 {
		return
	}
	for _, name := range names {
		// A model's logs may have had no failure, so that it cannot know the column of one.
		isFailure := !g.opts.Version1 && speaksOfFailure.MatchString(name) && !slices.Contains(messages[0].names, name)
		if g.event != nil && !isFailure || g.event == nil && !g.standsBeside(file, name) {
			continue
		}
		for _, message := range messages {
			message.addBeside(name)
		}
	}
}

// mayGetRole reports whether a column could still become the id or the event, by its name or by its values.
func (g *Gatherer) mayGetRole(name string) bool {
	needsID := g.id == nil && g.matcher == nil
	needsEvent := g.event == nil
	hasRole := func(f *textField) bool { return f.isGiven && header(f.names).find(name) >= 0 }
	switch {
	case slices.ContainsFunc(g.texts, hasRole):
		return false
	case needsID && idRank(name) != unproposed || needsEvent && eventRank(name) != unproposed:
		return true
	}
	return (needsID || needsEvent) && !g.isNarrowed && !g.holdsTimes(name)
}

func (g *Gatherer) holdsTimes(column string) bool {
	has := func(f *timeField) bool { return f.rank < smallNumbers && slices.Contains(f.names, column) }
	return slices.ContainsFunc(g.times, has)
}

func (g *Gatherer) add(file *File, r *record.Record) error {
	if g.matcher == nil {
		return g.addRow(file, r, nil)
	}
	text := r.Text
	if text == "" && g.opts.Grouping.Pattern != nil {
		text = strings.Join(r.Cells, " ")
	}
	ids := g.opts.Grouping.FindIDs(text)
	traces, err := g.matcher.Traces(ids)
	if err != nil {
		return lines.At(file.name, r.Line, err)
	}
	if len(traces) == 0 && g.opts.Mining.ListsRows {
		traces = []int32{events.None}
	} else if len(traces) == 0 {
		g.report.Omit(file.name, r.Line, g.opts.Grouping.NoMatch())
	}
	for _, trace := range traces {
		g.matched.AddNumber(trace)
		if err := g.addRow(file, r, ids); err != nil {
			return err
		}
	}
	return nil
}

func (g *Gatherer) addRow(file *File, r *record.Record, ids events.IDs) error {
	g.places.Add(r.Line)
	for _, f := range g.texts {
		f.add(file, r, ids)
	}
	for _, f := range g.times {
		f.add(file, r)
	}
	// The checks are spared on most rows. None of them loses anything by coming late.
	if g.places.Len()%sampleRows != 0 && g.places.Len() < events.MaxRows {
		return nil
	}
	if g.places.Len() == sampleRows {
		g.narrow()
	}
	if err := events.CheckSize(g.places.Len(), g.bytes()); err != nil {
		return lines.At(file.name, r.Line, err)
	}
	return g.checkGiven()
}

func (g *Gatherer) bytes() int {
	bytes := g.places.Bytes() + g.matched.Bytes()
	for _, f := range g.texts {
		bytes += f.texts.Bytes()
		if f.isMessage() {
			bytes += f.messages.Bytes()
		}
	}
	for _, f := range g.times {
		if f.times != nil {
			bytes += f.times.Len() * timestamp.BytesPerRow
		}
	}
	return bytes
}

// narrow stops gathering the columns that cannot win, if the rows so far bear out the names of others.
func (g *Gatherer) narrow() {
	id, event, err := g.chooseTexts()
	if err != nil {
		return
	}
	worstID := -1
	if id != nil && !id.isGiven {
		worstID = idRank(id.name())
	}
	// An event may be on few rows as yet, so all that are named stay.
	worstEvent := len(eventNames) + len(messageNames)
	if worstID == unproposed || !event.isGiven && eventRank(event.name()) == unproposed {
		return
	}
	if event.isGiven || filled(event) == g.places.Len() && varies(event) {
		worstEvent = eventRank(event.name())
	}
	g.isNarrowed = true
	g.texts = slices.DeleteFunc(g.texts, func(f *textField) bool {
		return !f.isGiven && idRank(f.name()) > worstID && (event.isGiven || eventRank(f.name()) > worstEvent)
	})
}
