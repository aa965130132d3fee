package events

import (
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
	// Outcomes and AreAllOutcomes are as in [template.Options].
	Outcomes       []string
	AreAllOutcomes bool

	values strings.Builder
	ends   chunk.List[uint32] // by row, in the values

	// These are kept only if the rows are to be listed.
	examples      []string // by shape
	keepsExamples bool
	continuations map[int][]int32 // by row: the numbers of the further lines of its entry
}

// NewMessages returns an empty column.
func NewMessages(mining Mining) *Messages {
	return &Messages{Headers: template.NewHeaders(mining.Known), keepsExamples: mining.ListsRows}
}

// A Message is the parts of a [template.Parsed] one, with the text that they came from. The zero value is none.
type Message struct {
	Shape, Values, Text string
}

// Add appends a row to the column of shapes, and keeps the rest of its message.
func (m *Messages) Add(shapes *Texts, message Message) error {
	err := shapes.Add(message.Shape)
	if m.keepsExamples && len(m.examples) < len(shapes.Distinct) {
		m.examples = append(m.examples, strings.Clone(message.Text))
	}
	if m.values.Len()+len(message.Values) > m.values.Cap() {
		m.values.Grow(len(message.Values)) // this doubles, and so copies less than appending does
	}
	m.values.WriteString(message.Values)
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
