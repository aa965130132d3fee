package trace

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"

	"github.com/flexgo/flexgo/framework/textfile"
)

// MaxLine is the longest line that is read, in bytes.
const MaxLine = 64 << 20

// A line is one that is not blank.
type line struct {
	number int
	text   []byte
}

// lines reads a file line by line, and can look ahead.
type lines struct {
	path    string
	source  *faultReader
	scanner *bufio.Scanner
	scanned int
	ahead   []line
}

func newLines(path string, r io.Reader) *lines {
	l := &lines{path: path, source: &faultReader{Reader: r}}
	l.scanner = bufio.NewScanner(l.source)
	l.scanner.Buffer(make([]byte, 64<<10), MaxLine)
	l.scanner.Split(l.split)
	return l
}

// split ends a line at LF, CRLF or CR.
func (l *lines) split(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		if rest := cr + len(data[cr:end]) - len(bytes.TrimLeft(data[cr:end], "\r")); rest < end {
			return cr + 1, data[:cr], nil
		}
	}
	if end == len(data) && l.source.fault != nil {
		// Half a line must not pass for a trace.
		return 0, nil, l.source.fault
	}
	return bufio.ScanLines(data, atEOF)
}

// next returns the next line, which is valid until the following call.
func (l *lines) next() (line, bool) {
	if len(l.ahead) > 0 {
		first := l.ahead[0]
		l.ahead = l.ahead[1:]
		return first, true
	}
	return l.scan()
}

func (l *lines) scan() (line, bool) {
	for l.scanner.Scan() {
		l.scanned++
		if text := bytes.TrimSpace(l.scanner.Bytes()); len(text) > 0 {
			return line{l.scanned, text}, true
		}
	}
	return line{}, false
}

// peek returns the opening lines without consuming them.
func (l *lines) peek() []line {
	const enoughLines, enoughBytes, fewestLines = 1000, 1 << 20, 4
	for size := 0; len(l.ahead) < enoughLines && (size < enoughBytes || len(l.ahead) < fewestLines); {
		next, ok := l.scan()
		if !ok {
			break
		}
		l.ahead = append(l.ahead, line{next.number, bytes.Clone(next.text)})
		size += len(next.text)
	}
	return l.ahead
}

func (l *lines) err() error {
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return l.errorAt(l.scanned+1, "the line is longer than the limit of %d MiB", MaxLine>>20)
	case err != nil:
		return textfile.Blame(l.path, err)
	}
	return nil
}

func (l *lines) errorAt(number int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", textfile.Name(l.path), number, fmt.Errorf(format, args...))
}

// faultReader remembers a failure, which bufio.Scanner presents as the end of the file.
type faultReader struct {
	io.Reader
	fault error
}

// Read fills p, because after each short read the scanner searches a long line from its start.
func (r *faultReader) Read(p []byte) (n int, err error) {
	for got := 0; n < len(p) && err == nil; n += got {
		got, err = r.Reader.Read(p[n:])
	}
	if err != nil && err != io.EOF {
		r.fault = err
	}
	return n, err
}

// appendFields appends the fields of text that are not empty. Separator 0
// stands for any run of spaces and tabs; with another, fields may be quoted.
func appendFields(fields [][]byte, text []byte, separator byte) ([][]byte, error) {
	if separator != 0 {
		return appendSeparated(fields, text, separator)
	}
	start := 0
	for i, c := range text {
		if c == ' ' || c == '\t' {
			if i > start {
				fields = append(fields, text[start:i])
			}
			start = i + 1
		}
	}
	if start < len(text) {
		fields = append(fields, text[start:])
	}
	return fields, nil
}

func appendSeparated(fields [][]byte, text []byte, separator byte) ([][]byte, error) {
	if bytes.IndexByte(text, '"') < 0 {
		for field := range bytes.SplitSeq(text, []byte{separator}) {
			if field = bytes.TrimSpace(field); len(field) > 0 {
				fields = append(fields, field)
			}
		}
		return fields, nil
	}
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.TrimLeadingSpace = rune(separator), true
	record, err := r.Read()
	if parseErr, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, parseErr.Err
	}
	for _, field := range record {
		if field != "" {
			fields = append(fields, []byte(field))
		}
	}
	return fields, err
}
