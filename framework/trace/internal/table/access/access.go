// Package access reads the access logs of web servers, in the common and combined formats of Apache and nginx.
//
// [Detect] recognises such a file, [Open] reads it, and [Roles] says what its columns mean.
package access

import (
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// Roles makes a trace of each client's requests.
var Roles = record.Roles{ID: "client", Event: "event", Time: "time"}

var columns = []string{
	"client", "user", "time", "method", "path", "protocol", "status", "bytes", "referer", "agent", "event",
}

// Detect reports whether a file that opens with these lines is an access log.
func Detect(opening []lines.Line) bool {
	isEntry := func(text []byte) bool {
		_, err := parseEntry(string(text))
		return err == nil
	}
	return lines.Share(opening, isEntry) > 0.5
}

// Open returns a record for each request. Its path includes the query, and its event is like GET /items/<*> 200.
func Open(scanner *lines.Scanner, omit record.Omit) record.Source {
	return &source{scanner: scanner, omit: omit, record: record.Record{Columns: columns}}
}

// A source makes records of lines.
type source struct {
	scanner *lines.Scanner
	omit    record.Omit
	record  record.Record
}

// Next implements [record.Source].
func (s *source) Next() (*record.Record, error) {
	for {
		line, err := s.scanner.Next()
		if err != nil {
			return nil, err
		}
		text := string(line.Text)
		found, err := parseEntry(text)
		if err == errStray {
			s.omit(line.Number, "no request")
			continue
		}
		if err != nil {
			return nil, s.scanner.At(line.Number, err)
		}
		s.record.Line = line.Number
		s.record.Text = text
		s.record.Cells = found.appendCells(s.record.Cells[:0])
		return &s.record, nil
	}
}

// appendCells appends a cell for each of the columns.
func (e *entry) appendCells(cells []string) []string {
	method, path, protocol := splitRequest(e.request)
	cells = append(cells, e.client, e.user, e.time, method, path, protocol, e.status, e.bytes, e.referer, e.agent)
	for i, cell := range cells {
		if cell == "-" {
			cells[i] = ""
		}
	}
	if method == "" {
		return append(cells, "(bad request) "+e.status)
	}
	route := token.AppendForm(nil, token.Token{Text: path, Kind: token.Path})
	return append(cells, method+" "+string(route)+" "+e.status)
}
