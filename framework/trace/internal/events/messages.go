package events

import (
	"context"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/chunk"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/framework/trace/internal/template/version1"
)

// Mining says how messages become events.
type Mining struct {
	// Known is what a model has learned, or nil.
	Known      *template.Catalogue
	Rules      *template.Rules
	StoresRare bool
	// Version1, if set, names each message at once, and nothing is mined.
	Version1 *version1.Templates
	// ListsRows keeps what [Arranged.Rows] needs, and lets rows do without an id.
	ListsRows bool
}

// Messages has what the shapes of a log's messages leave out.
type Messages struct {
	Headers *template.Headers
	// These are as in [template.Options].
	Outcomes, Optional []string
	AreAllOutcomes     bool

	mining Mining
	// nextTrial is how many shapes it takes to try mining them again.
	nextTrial int

	values strings.Builder
	ends   chunk.List[uint32] // by row, in the values

	// These are kept only if the rows are to be listed.
	examples      []string        // by shape
	continuations map[int][]int32 // by row: the numbers of the further lines of its entry
}

// firstTrial is more shapes than a log has, unless its values are names.
const firstTrial = 10_000

// NewMessages returns an empty column.
func NewMessages(mining Mining) *Messages {
	return &Messages{Headers: template.NewHeaders(mining.Known), mining: mining, nextTrial: firstTrial}
}

// A Message is the parts of a [template.Parsed] one, with the text that they came from. The zero value is none.
type Message struct {
	Shape, Text string
	Values      []byte
}

// Add appends a row to the column of shapes, and keeps the rest of its message.
func (m *Messages) Add(shapes *Texts, message Message) error {
	err := shapes.Add(message.Shape)
	if m.mining.ListsRows && len(m.examples) < len(shapes.Distinct) {
		m.examples = append(m.examples, strings.Clone(message.Text))
	}
	if m.values.Len()+len(message.Values) > m.values.Cap() {
		m.values.Grow(len(message.Values)) // this doubles, and so copies less than appending does
	}
	m.values.Write(message.Values)
	m.ends.Append(uint32(m.values.Len()))
	return err
}

// Continue says that a line belongs to the entry of the last row.
func (m *Messages) Continue(line int) {
	if m.continuations == nil {
		m.continuations = make(map[int][]int32)
	}
	last := m.ends.Len() - 1
	m.continuations[last] = append(m.continuations[last], int32(line))
}

// Trial returns new templates for [template.Parser.MaskBy], each time that the shapes have become many more.
func (m *Messages) Trial(ctx context.Context, shapes *Texts) (templates []template.Template, isNew bool) {
	const growth = 4
	if len(shapes.Distinct) < m.nextTrial {
		return nil, false
	}
	m.nextTrial = growth * len(shapes.Distinct)
	log := template.Log{Shapes: shapes.Distinct, Values: m.valuesOf, Size: shapes.Len()}
	for row := range int32(log.Size) {
		shape := shapes.At(int(row))
		if shape != None {
			log.Rows = append(log.Rows, template.Row{Number: row, Shape: shape, Trace: row})
		}
	}
	return template.Trial(ctx, log, m.options()), true
}

func (m *Messages) options() template.Options {
	return template.Options{
		Known:          m.mining.Known,
		Rules:          m.mining.Rules,
		Outcomes:       m.Outcomes,
		Optional:       m.Optional,
		AreAllOutcomes: m.AreAllOutcomes,
		StoresRare:     m.mining.StoresRare,
	}
}

func (m *Messages) valuesOf(row int32) string {
	start := uint32(0)
	if row > 0 {
		start = m.ends.At(int(row) - 1)
	}
	return m.values.String()[start:m.ends.At(int(row))]
}

// Bytes returns about how much memory is in use. The messages may be nil.
func (m *Messages) Bytes() int {
	if m == nil {
		return 0
	}
	return m.values.Len() + 4*m.ends.Len()
}
