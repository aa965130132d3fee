// Package lines cuts a file into numbered lines, for the readers of every format.
//
// [Peek] returns the opening lines, by which a format is recognised. A [Scanner] then reads them all.
package lines

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/flexgo/flexgo/internal/textfile"
)

// MaxLength is the longest line that is read, in bytes.
const MaxLength = 64 << 20

// A Line is one that is not blank, without the spaces around it.
type Line struct {
	Number int // from 1
	Text   []byte
	// IsIndented says that there were spaces before the text.
	IsIndented bool
	// Raw has the spaces too, among which may be the tabs around empty cells. Only [Peek] sets it.
	Raw []byte
}

// A Scanner reads a file line by line.
type Scanner struct {
	// Verbatim keeps no-break spaces, which otherwise become plain ones.
	Verbatim bool

	name    string
	source  *fullReader
	scanner *bufio.Scanner
	number  int    // of the last line scanned
	unread  []byte // what Read has yet to hand out of that line
	buffer  []byte
}

// NewScanner returns a scanner of a text, which messages call name.
func NewScanner(name string, text io.Reader) *Scanner {
	s := &Scanner{name: name, source: &fullReader{source: text}}
	s.scanner = bufio.NewScanner(s.source)
	s.scanner.Buffer(make([]byte, 64<<10), MaxLength)
	s.scanner.Split(s.split)
	return s
}

// split ends a line at LF, CRLF or CR.
func (s *Scanner) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	cr := bytes.IndexByte(data[:end], '\r')
	if cr >= 0 && len(bytes.TrimLeft(data[cr:end], "\r")) > 0 {
		return cr + 1, data[:cr], nil
	}
	if end == len(data) && s.source.failure != nil {
		// Half a line must not pass for a trace.
		return 0, nil, s.source.failure
	}
	return bufio.ScanLines(data, atEOF)
}

// Next returns the next line, which is valid until the following call. After the last it returns [io.EOF].
func (s *Scanner) Next() (Line, error) {
	for s.scanner.Scan() {
		s.number++
		raw := s.text()
		text := bytes.TrimSpace(raw)
		if len(text) > 0 {
			return Line{Number: s.number, Text: text, IsIndented: raw[0] != text[0]}, nil
		}
	}
	return Line{}, cmp.Or(s.Err(), io.EOF)
}

func (s *Scanner) text() []byte {
	text := s.scanner.Bytes()
	if bytes.IndexByte(text, noBreakSpace[0]) < 0 || s.Verbatim {
		return text
	}
	return bytes.ReplaceAll(text, []byte(noBreakSpace), []byte(" "))
}

// SkipTo passes over the lines up to and including the one of the given number.
func (s *Scanner) SkipTo(number int) {
	for s.number < number && s.scanner.Scan() {
		s.number++
	}
}

// Read yields the lines that are left, each ending in LF, for a parser that finds its own lines.
func (s *Scanner) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		if !s.scanner.Scan() {
			return 0, cmp.Or(s.scanner.Err(), io.EOF)
		}
		s.number++
		s.buffer = append(s.buffer[:0], s.text()...)
		s.buffer = append(s.buffer, '\n')
		s.unread = s.buffer
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

// Name returns what messages call the file.
func (s *Scanner) Name() string { return s.name }

// Number returns the number of the last line that was read.
func (s *Scanner) Number() int { return s.number }

// Err says why scanning stopped before the end of the file, if it did.
func (s *Scanner) Err() error {
	err := s.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return s.At(s.number+1, fmt.Errorf("the line is longer than the limit of %d MiB", MaxLength>>20))
	}
	if err != nil {
		return textfile.PathError(s.name, err)
	}
	return nil
}

// At puts the file's name and a line's number before an error.
func (s *Scanner) At(number int, err error) error { return At(s.name, number, err) }

// At puts a file's name and a line's number before an error.
func At(name string, number int, err error) error {
	return fmt.Errorf("%s:%d: %w", textfile.Name(name), number, err)
}
