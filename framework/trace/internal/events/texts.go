package events

import (
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/chunk"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
)

// None is the number of the empty text.
const None = -1

// Texts is a column of texts that keeps each distinct one once. The zero value is empty.
type Texts struct {
	// Distinct has the texts by their numbers, which is the order in which they first came.
	Distinct []string
	// Verbatim keeps texts as they are. Otherwise they pass through [lines.Tidy].
	Verbatim bool

	numbers map[string]int32
	rows    chunk.List[int32]
	last    int32 // the number of the last text that was not empty
	bytes   int   // that the distinct texts take
}

// Add appends a row. It refuses what is not text.
func (t *Texts) Add(text string) error {
	number, err := t.Number(text)
	t.rows.Append(number)
	return err
}

// AddNumber appends a row whose text has a number already.
func (t *Texts) AddNumber(number int32) { t.rows.Append(number) }

// Number returns the number of a text, and gives it one if it is new.
func (t *Texts) Number(text string) (int32, error) {
	if text == "" {
		return None, nil
	}
	// The rows of one trace often stand together, and comparing is faster than hashing.
	if len(t.Distinct) > 0 && text == t.Distinct[t.last] {
		return t.last, nil
	}
	if number, ok := t.numbers[text]; ok {
		t.last = number
		return number, nil
	}
	if !t.Verbatim && lines.Tidy(text) != text {
		return t.Number(lines.Tidy(text))
	}
	if err := lines.CheckText([]byte(text)); err != nil {
		return None, err
	}
	if t.numbers == nil {
		t.numbers = make(map[string]int32)
	}
	t.last = t.NewNumber(text)
	t.numbers[t.Distinct[t.last]] = t.last
	return t.last, nil
}

// NewNumber gives a text a number of its own, even if an equal text has one.
func (t *Texts) NewNumber(text string) int32 {
	const overhead = 80 // a string's header in the list and in the map, with their room to grow
	// The text is part of a longer line, which must not be kept alive.
	t.Distinct = append(t.Distinct, strings.Clone(text))
	t.bytes += len(text) + overhead
	return int32(len(t.Distinct) - 1)
}

// Blank empties each row that has one of some texts.
func (t *Texts) Blank(texts []string) {
	for _, text := range texts {
		number, ok := t.numbers[text]
		for row := 0; ok && row < t.Len(); row++ {
			if t.At(row) == number {
				t.rows.Set(row, None)
			}
		}
	}
}

// At returns the number of a row's text, or [None].
func (t *Texts) At(row int) int32 { return t.rows.At(row) }

// Text returns a row's text.
func (t *Texts) Text(row int) string {
	if t.At(row) == None {
		return ""
	}
	return t.Distinct[t.At(row)]
}

// Len returns the number of rows.
func (t *Texts) Len() int { return t.rows.Len() }

// Bytes returns about how much memory is in use.
func (t *Texts) Bytes() int { return 4*t.Len() + t.bytes }

// Counts returns how many rows have each distinct text.
func (t *Texts) Counts() []int {
	counts := make([]int, len(t.Distinct))
	for row := range t.Len() {
		if t.At(row) != None {
			counts[t.At(row)]++
		}
	}
	return counts
}
