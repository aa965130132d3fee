// Package template finds the logging statement behind each message, and the event that the message reports.
//
// These are two questions. A template is a statement with a slot wherever its messages differ. An event is
// the template, the severity, and the text of each slot that is closed: one that has stopped taking new
// texts, so that a new one is news. Both are decided by counting, with no knowledge of any system.
//
// A [Parser] reduces each message to its shape. [Mine] then clusters the shapes, lays out each cluster as a
// template, judges its slots and names the events. What it learned is a [Catalogue], for later logs.
package template

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/flexgo/flexgo/framework/task"
)

// A Log is the messages to mine.
type Log struct {
	// Shapes has each distinct shape, and Values returns those of a message: see [Parsed].
	Shapes []string
	Values func(number int32) string
	// Rows has the messages that count, those of one trace together. Their numbers are below Size.
	Rows []Row
	Size int
}

// A Row is a message.
type Row struct {
	Number, Shape int32
	// Trace rises with the order in which traces begin. Messages of one trace are no independent evidence.
	Trace int32
}

// Options say what is known beforehand.
type Options struct {
	// Known, if set, is tried on each message before any template is mined.
	Known *Catalogue
	Rules *Rules
	// Outcomes names the fields that are known to say what happened. With AreAllOutcomes, every slot does.
	Outcomes       []string
	AreAllOutcomes bool
	// Optional names the fields that are left out if only a trace or two have them, since a key may be private too.
	Optional []string
	// StoresRare lets the catalogue and models hold the texts that only a trace or two back.
	StoresRare bool

	isTrial bool
}

// A Result is the events of a log.
type Result struct {
	// EventOf has the index of each message's event, by its number. Two events may have one name.
	EventOf []int32
	Events  []Event
	// Catalogue has the known templates, and then the new ones.
	Catalogue *Catalogue
	// PrivateFields has those of [Options.Optional] that were left out.
	PrivateFields []string
	// Unmatched has the names in the rules that no new template has.
	Unmatched []string
}

// An Event is what a model sees of a message.
type Event struct {
	Name, Template string
	Messages       int
}

// A miner is the state of one call of [Mine].
type miner struct {
	log    Log
	opts   Options
	shapes []shapeRows // by number
	rows   []Row       // by shape
	result *Result
	doubts []doubt // by event
	// isKnown has the texts of the stored templates. A new one with such a text would make its events pass for known.
	isKnown map[string]bool
	// named has the names in the rules that some slot has had, in lower case.
	named *sync.Map

	lexicon *lexicon // of the clusters that were found last
	// These hold the shape that was decoded last.
	shape    shape
	skeleton skeleton
	starts   []int
}

// shapeRows says where a shape's messages are in [miner.rows], and which traces have it.
type shapeRows struct {
	start, end int32
	support
}

// A doubt is what decides whether an event may be stored as text.
type doubt struct {
	isPrivate, quotesRareText bool
	support
}

// Mine returns the event of each message.
func Mine(ctx context.Context, log Log, opts Options) (*Result, error) {
	var catalogue Catalogue
	if opts.Known != nil {
		catalogue = *opts.Known
	}
	m := &miner{log: log, opts: opts, named: new(sync.Map)}
	m.result = &Result{EventOf: make([]int32, log.Size), Catalogue: &catalogue}

	m.isKnown = make(map[string]bool)
	for _, t := range catalogue.Templates {
		m.isKnown[t.Text] = true
	}
	shapes := m.sortRows()
	m.result.PrivateFields = m.privateFields(shapes)
	fitting, unknown := m.assign(catalogue.Templates, shapes)
	for i, shapes := range fitting {
		if len(shapes) > 0 {
			m.name(&catalogue.Templates[i], shapes, false)
		}
	}
	unknown, sealed := m.splitSealed(unknown)
	drafts, fitting, rare := m.findTemplates(unknown)
	mined, err := task.Map(ctx, len(drafts), func(_ context.Context, i int) (Template, error) {
		own := *m // with a shape of its own to decode into
		own.shape = shape{}
		return own.judge(drafts[i], fitting[i], false), nil
	})
	catalogue.Templates = slices.Concat(catalogue.Templates, mined)
	if err != nil || opts.isTrial {
		return m.result, err
	}
	for i := range mined {
		m.isKnown[mined[i].Text] = true
		m.name(&mined[i], fitting[i], false)
	}
	catalogue.Sealed = sortedSet(slices.Concat(catalogue.Sealed, m.nameRare(rare, sealed), m.sealEvents()))

	for _, name := range slices.Concat(opts.Rules.Keep, opts.Rules.Drop) {
		if _, isNamed := m.named.Load(strings.ToLower(name)); !isNamed {
			m.result.Unmatched = append(m.result.Unmatched, name)
		}
	}
	return m.result, nil
}

// sortRows brings each shape's messages together, and returns the shapes that have any, in the order of their first.
func (m *miner) sortRows() []int32 {
	var shapes []int32
	m.shapes = make([]shapeRows, len(m.log.Shapes))
	for _, row := range m.log.Rows {
		own := &m.shapes[row.Shape]
		if own.end == 0 {
			shapes = append(shapes, row.Shape)
		}
		own.end++
		own.see(row.Trace)
	}
	next := int32(0)
	for _, number := range shapes {
		own := &m.shapes[number]
		own.start = next
		next += own.end
		own.end = own.start
	}
	m.rows = make([]Row, len(m.log.Rows))
	for _, row := range m.log.Rows {
		own := &m.shapes[row.Shape]
		m.rows[own.end] = row
		own.end++
	}
	return shapes
}

func (m *miner) rowsOf(shape int32) []Row { return m.rows[m.shapes[shape].start:m.shapes[shape].end] }

// assign returns the shapes that each template fits best, and those that none fits.
func (m *miner) assign(templates []Template, shapes []int32) (fitting [][]int32, others []int32) {
	fitting = make([][]int32, len(templates))
	if len(templates) == 0 {
		return fitting, shapes
	}
	x := newIndex(templates)
	for _, number := range shapes {
		m.shape.decode(m.log.Shapes[number])
		if found, _ := x.find(m.shape.message); found >= 0 {
			fitting[found] = append(fitting[found], number)
		} else {
			others = append(others, number)
		}
	}
	return fitting, others
}

// findTemplates returns those that may be stored, with the shapes that each fits, and the shapes that none fits.
// A shape goes to the template that a later log would find for it, which need not be that of its cluster.
func (m *miner) findTemplates(shapes []int32) (drafts []draft, fitting [][]int32, rare []int32) {
	for _, c := range m.findClusters(shapes) {
		if !m.arePrivate(c.shapes) {
			d := m.layOut(c)
			if !m.opts.Known.Seals(ofCluster+d.Text) && !m.isKnown[d.Text] {
				drafts = append(drafts, d)
			}
		}
	}
	for {
		templates := make([]Template, len(drafts))
		for i, d := range drafts {
			templates[i] = d.Template
		}
		fitting, rare = m.assign(templates, shapes)
		var backed []draft
		for i, d := range drafts {
			if len(fitting[i]) > 0 && !m.arePrivate(fitting[i]) {
				backed = append(backed, d)
			}
		}
		if len(backed) == len(drafts) {
			return drafts, fitting, rare
		}
		drafts = backed
	}
}
