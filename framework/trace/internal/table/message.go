package table

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// A message is what a [textField] needs to gather texts that are mined for templates, with the columns beside them.
type message struct {
	mining events.Mining
	// messages is nil for a model of version 1, whose templates name each row at once.
	messages *events.Messages
	parser   *template.Parser
	fields   []template.Field
	values   []byte
	// tags has the name that each column has in an event. That of the message itself is empty.
	tags []string
}

// readAsMessage makes the field gather messages, of which the sample has some. All its rows so far must be empty.
func (f *textField) readAsMessage(mining events.Mining, sample []string) {
	f.message = &message{mining: mining}
	f.tagColumns()
	if mining.Version1 != nil {
		return
	}
	f.texts.Verbatim = true
	f.messages = events.NewMessages(mining)
	for range f.texts.Len() {
		_ = f.messages.Add(new(events.Texts), events.Message{}) // the empty text is never refused
	}
	for i := range sample {
		sample[i] = template.WithoutColours(sample[i])
	}
	// A column may hold the whole lines of another log, with their header.
	f.parser = template.NewParser(mining.Rules, f.messages.Headers.Of(sample, mining.Rules))
	f.messages.Outcomes = outcomeTags
}

func (f *textField) isMessage() bool { return f.message != nil }

// tagColumns tells the message from the columns beside it. If no name says which it is, it is the first.
func (f *textField) tagColumns() {
	f.tags = nil
	isNamed := slices.ContainsFunc(f.names, messageNames.has)
	for i, name := range f.names {
		switch {
		case messageNames.has(name) || !isNamed && i == 0:
			f.tags = append(f.tags, "")
		case outcomeNames.has(name) || f.mining.Version1 != nil:
			f.tags = append(f.tags, plainName(name))
		default:
			f.tags = append(f.tags, name)
		}
	}
}

// addBeside makes a column part of a message. Such columns stand in alphabetical order, whatever the file's is.
func (f *textField) addBeside(name string) {
	isOptional := !outcomeNames.has(name) && !speaksOfFailure.MatchString(name) && !f.mining.Rules.Names(name)
	const mostBeside = 64
	if len(f.names) > mostBeside && !outcomeNames.has(name) {
		return
	}
	f.names = append(f.names, name)
	if isOptional && f.messages != nil {
		f.messages.Optional = append(f.messages.Optional, name)
	}
	slices.SortFunc(f.names[1:], func(a, b string) int { return strings.Compare(plainName(a), plainName(b)) })
	f.tagColumns()
}

// addMessage gathers the message of a row, which has the given ids in it.
func (f *textField) addMessage(r *record.Record, ids events.IDs) error {
	if f.mining.Version1 != nil {
		return f.texts.Add(f.version1Event(r, ids))
	}
	var text string
	hasOutcome := false
	f.fields = f.fields[:0]
	for i, column := range f.columns {
		tag := f.tags[i]
		cell := template.WithoutColours(r.Cell(column))
		switch {
		case cell == "":
		case tag == "" && text == "":
			text = cell
		case tag == "":
			text += " " + cell
		case slices.Contains(severityTags, tag):
			f.fields = append(f.fields, template.Field{Name: tag, Value: strings.ToLower(cell)})
		default:
			f.fields = append(f.fields, template.Field{Name: tag, Value: ids.Mask(cell)})
		}
		hasOutcome = hasOutcome || cell != "" && slices.Contains(outcomeTags, tag)
	}
	if text == "" && !hasOutcome {
		return f.messages.Add(&f.texts, events.Message{})
	}
	parsed := f.parser.Parse(ids.Mask(text), f.values[:0])
	f.parser.AddFields(&parsed, f.fields)
	f.values = parsed.Values
	return f.messages.Add(&f.texts, events.Message{Shape: parsed.Shape, Values: parsed.Values, Text: text})
}

// tryMining lets the parsers of messages mask the slots that have turned out to be open.
func (g *Gatherer) tryMining(ctx context.Context) {
	for _, f := range g.texts {
		if !f.isMessage() || f.messages == nil {
			continue
		}
		if trial, isNew := f.messages.Trial(ctx, &f.texts); isNew {
			f.parser.MaskBy(trial)
		}
	}
}

// version1Event names a row as a model file of that version does, in which the columns are part of the message.
func (f *textField) version1Event(r *record.Record, ids events.IDs) string {
	var parts []string
	for i, column := range f.columns {
		cell := r.Cell(column)
		if cell != "" && f.tags[i] == "" {
			parts = append(parts, cell)
		} else if cell != "" {
			parts = append(parts, f.tags[i]+"="+cell)
		}
	}
	if parts == nil {
		return ""
	}
	return f.mining.Version1.Event(ids.Mask(strings.Join(parts, " ")))
}

// asMessages returns a field of the same rows, whose texts are read as messages.
func (f *textField) asMessages(mining events.Mining) (*textField, error) {
	messages := newTextField([]string{f.name()}, 0, true)
	messages.columns = []int{0}
	messages.readAsMessage(mining, slices.Clone(f.texts.Distinct[:min(len(f.texts.Distinct), sampleRows)]))
	for row := range f.texts.Len() {
		if err := messages.addMessage(&record.Record{Cells: []string{f.texts.Text(row)}}, nil); err != nil {
			return nil, err
		}
	}
	return messages, nil
}

// speaksOfOutcome matches the end of a name that proposes its column as part of the event.
var speaksOfOutcome = regexp.MustCompile(`(?i)(status|state|code|result|outcome|success|error|reason|\b(ok|err))$`)

// speaksOfFailure matches the name of a column that is only filled when something has gone wrong.
var speaksOfFailure = regexp.MustCompile(`(?i)^(err|error|exception)(\.(type|message))?$`)

// standsBeside reports whether a column belongs to the messages of a file, if it has any.
//
// What a logger adds to every row says who wrote it, as the header of a raw line does. A column that only
// some messages have is their own, and the miner judges it like any other value of theirs.
func (g *Gatherer) standsBeside(file *File, name string) bool {
	const nearlyAll = 0.9
	isNamed := func(other string) bool { return strings.EqualFold(other, name) }
	switch {
	case outcomeNames.has(name) || g.opts.Mining.Rules.Names(name):
		return true
	case g.opts.Version1 || strings.Contains(name, ",") || slices.ContainsFunc(g.roles.Columns(), isNamed):
		return false
	case idRank(name) != unproposed || eventRank(name) != unproposed || g.holdsTimes(name):
		return false
	case token.HasAddress(name): // a model stores the names of its columns
		return false
	}
	isSparse := float64(len(file.values(name))) < nearlyAll*float64(len(file.values(g.columns.best(messageNames))))
	return isSparse || speaksOfOutcome.MatchString(name)
}
