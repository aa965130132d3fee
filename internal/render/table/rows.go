package table

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
)

// maxBuffered is how many bytes of rows are held in memory before they go to a temporary file.
const maxBuffered = 4 << 20

// Rows is a table of any length, for programs to read. It is held back until [Rows.Print], so that a run that
// fails prints nothing. What outgrows a buffer waits in a temporary file, so that memory stays constant.
type Rows struct {
	// Terminal says that a person will see the table, so that CSV has its control characters spelt out.
	Terminal bool
	// Early, if set, takes the rows as they come, in place of the temporary file. It is for a run that can
	// no longer fail, and must be where the table is printed.
	Early io.Writer

	columns  []string
	asJSON   bool
	hasRows  bool
	buffer   []byte   // the text that follows what is in the spill file
	spill    *os.File // nil until the buffer first fills
	spillErr error    // the first failure to spill, which Print reports
}

// NewRows starts a CSV table, or a JSON object with the list "rows". The caller must call [Rows.Discard].
func NewRows(asJSON bool, columns ...string) *Rows {
	if asJSON {
		return &Rows{columns: columns, asJSON: true, buffer: []byte(`{"rows":[`)}
	}
	return &Rows{columns: columns, buffer: []byte(strings.Join(columns, ",") + "\n")}
}

// Add appends a row, whose cells are as in a [Table].
func (r *Rows) Add(cells ...any) {
	if r.asJSON {
		r.addJSONRow(cells)
	} else {
		r.addCSVRow(cells)
	}
	r.hasRows = true
	if len(r.buffer) < maxBuffered {
		return
	}
	if r.spillErr == nil {
		r.spillErr = r.spillBuffer()
	}
	r.buffer = r.buffer[:0]
}

func (r *Rows) addCSVRow(cells []any) {
	for column, cell := range cells {
		if column > 0 {
			r.buffer = append(r.buffer, ',')
		}
		switch value := cell.(type) {
		case string:
			r.addCSVText(value)
		case bool:
			r.buffer = strconv.AppendBool(r.buffer, value)
		case int:
			r.buffer = strconv.AppendInt(r.buffer, int64(value), 10)
		case float64:
			r.buffer = strconv.AppendFloat(r.buffer, value, 'g', -1, 64)
		}
	}
	r.buffer = append(r.buffer, '\n')
}

func (r *Rows) addCSVText(text string) {
	if r.Terminal {
		text = Printable(text)
	}
	// Four searches for one byte each take vector instructions, and one search for any of four does not.
	has := func(c byte) bool { return strings.IndexByte(text, c) >= 0 }
	if !has(',') && !has('"') && !has('\r') && !has('\n') {
		r.buffer = append(r.buffer, text...)
		return
	}
	r.buffer = append(r.buffer, '"')
	r.buffer = append(r.buffer, strings.ReplaceAll(text, `"`, `""`)...)
	r.buffer = append(r.buffer, '"')
}

func (r *Rows) addJSONRow(cells []any) {
	if r.hasRows {
		r.buffer = append(r.buffer, ',')
	}
	r.buffer = append(r.buffer, "\n{"...)
	for column, cell := range cells {
		if column > 0 {
			r.buffer = append(r.buffer, ',')
		}
		r.buffer = strconv.AppendQuote(r.buffer, r.columns[column])
		r.buffer = append(r.buffer, ':')
		r.buffer = appendJSONValue(r.buffer, cell)
	}
	r.buffer = append(r.buffer, '}')
}

// appendJSONValue appends a cell, or null if it is empty or infinite.
func appendJSONValue(buffer []byte, cell any) []byte {
	switch value := cell.(type) {
	case string:
		return append(buffer, quoteJSON(value)...)
	case bool:
		return strconv.AppendBool(buffer, value)
	case int:
		return strconv.AppendInt(buffer, int64(value), 10)
	case float64:
		if !math.IsInf(value, 0) {
			return strconv.AppendFloat(buffer, value, 'g', -1, 64)
		}
	}
	return append(buffer, "null"...)
}

// spillBuffer appends the buffer to the temporary file, which it creates if need be.
func (r *Rows) spillBuffer() error {
	if r.Early != nil {
		_, err := r.Early.Write(r.buffer)
		return err
	}
	if r.spill == nil {
		file, err := os.CreateTemp("", "flexgo-rows-")
		if err != nil {
			return err
		}
		r.spill = file
		// Once it has no name, the file goes when the process does, however that ends.
		if err := os.Remove(file.Name()); err != nil {
			return err
		}
	}
	_, err := r.spill.Write(r.buffer)
	return err
}

// Print writes the table. In JSON, the fields of the summary follow the rows. CSV omits them.
func (r *Rows) Print(w io.Writer, summary map[string]any) error {
	if r.spillErr != nil && r.Early != nil {
		return r.spillErr
	}
	if r.spillErr != nil {
		return fmt.Errorf("cannot hold the output until it is complete: %w", r.spillErr)
	}
	if r.asJSON {
		if err := r.finishJSON(summary); err != nil {
			return err
		}
	}
	if r.spill != nil {
		fromStart := io.NewSectionReader(r.spill, 0, math.MaxInt64)
		if _, err := io.Copy(w, fromStart); err != nil {
			return err
		}
	}
	_, err := w.Write(r.buffer)
	return err
}

// finishJSON closes the list of rows, adds the summary's fields, and closes the object.
func (r *Rows) finishJSON(summary map[string]any) error {
	r.buffer = append(r.buffer, "\n]"...)
	if len(summary) > 0 {
		object, err := json.Marshal(summary)
		if err != nil {
			return err
		}
		withoutBraces := object[1 : len(object)-1]
		r.buffer = append(r.buffer, ',')
		r.buffer = append(r.buffer, withoutBraces...)
	}
	r.buffer = append(r.buffer, "}\n"...)
	return nil
}

// Discard frees the temporary file, if there is one.
func (r *Rows) Discard() {
	if r.spill != nil {
		_ = r.spill.Close()
	}
}
