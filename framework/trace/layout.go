package trace

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// A Format is a way of writing one trace a line.
type Format string

const (
	// Auto lets the file's opening lines decide.
	Auto Format = "auto"
	// Abbadingo has a header "traces symbols", then rows "label length symbol...".
	Abbadingo Format = "abbadingo"
	// PAutomaC is Abbadingo without the labels.
	PAutomaC Format = "pautomac"
	// Plain has nothing but symbols.
	Plain Format = "plain"
)

// Formats names every format.
var Formats = []string{string(Auto), string(Abbadingo), string(PAutomaC), string(Plain)}

// preamble returns how many fields of a row come before its symbols. The last of them is the length.
func (f Format) preamble() int {
	switch f {
	case Abbadingo:
		return 2
	case PAutomaC:
		return 1
	}
	return 0
}

// check says why a row is not in the format.
func (f Format) check(fields [][]byte) error {
	n := f.preamble()
	if n == 0 {
		return nil
	}
	if len(fields) < n {
		return errors.New("the row has a label but no length")
	}
	declared, err := strconv.Atoi(string(fields[n-1]))
	if err != nil {
		return fmt.Errorf("expected the length of the trace, found %.40q", fields[n-1])
	}
	if found := len(fields) - n; found != declared {
		return fmt.Errorf("the trace declares length %d but has length %d", declared, found)
	}
	return nil
}

// A layout is one reading of a file.
type layout struct {
	format    Format
	separator byte
	header    int // its line, or 0; lines above it are titles
	declared  int // the number of traces that the header promises

	rows, misfits int // among the opening lines
	varied        bool
	headerFits    bool // as a row
}

// maxTitles is how many lines may stand above a header.
const maxTitles = 5

// detect decides how to read a file from its opening lines.
func detect(opening []line, opts Options) (layout, error) {
	if opts.Format == Plain {
		return layout{format: Plain, separator: opts.Separator}, nil
	}
	formats, separators := []Format{Abbadingo, PAutomaC}, []byte{0, ',', ';', '|'}
	if opts.Format != Auto {
		formats = []Format{opts.Format}
	}
	if opts.Separator != 0 {
		separators = []byte{opts.Separator}
	}
	var best layout
	for _, separator := range separators {
		for _, format := range formats {
			l := measure(opening, format, separator)
			switch {
			case !l.plausible() && opts.Format == Auto:
			case best.format == "" || l.rows-l.misfits > best.rows-best.misfits:
				best = l
			case l.rows-l.misfits == best.rows-best.misfits && l.format != best.format:
				return l, errors.New("the rows fit both the abbadingo and the pautomac format; choose one with --format")
			}
		}
	}
	// Where the header is optional, "1 5" may be the first trace instead.
	if opts.Format != Auto && best.headerFits && best.rows != best.declared {
		best.header = 0
	}
	switch {
	case best.format == "":
		return layout{format: Plain, separator: opts.Separator}, doubtPlain(opening, opts)
	case best.header == 0 && opts.Format == Auto:
		return best, fmt.Errorf("the rows fit the %s format but there is no header; choose --format %[1]s or --format plain", best.format)
	}
	return best, nil
}

// measure tries one reading on the opening lines.
func measure(opening []line, format Format, separator byte) layout {
	l := layout{format: format, separator: separator}
	var fields [][]byte
	width := 0
	for i, row := range opening {
		fields, _ = appendFields(fields[:0], row.text, separator)
		if len(fields) == 0 {
			continue
		}
		// Only titles stand above a header: lines of words, which do not fit the format.
		if declared, ok := parseHeader(fields); ok && l.header == 0 && i <= maxTitles && l.misfits == l.rows && allWords(opening[:i]) {
			l = layout{format: format, separator: separator, header: row.number, declared: declared, headerFits: format.check(fields) == nil}
			width = 0
			continue
		}
		l.rows++
		if format.check(fields) != nil {
			l.misfits++
		}
		l.varied = l.varied || width != 0 && width != len(fields)
		width = len(fields)
	}
	return l
}

func (l layout) plausible() bool {
	const tooManyForChance = 5
	if l.header == 0 {
		return l.misfits == 0 && l.varied && l.rows >= tooManyForChance
	}
	// An even split under a header that counts right is a damaged file, not a plain one.
	return 2*l.misfits < l.rows || l.rows == l.declared && 2*l.misfits == l.rows && l.rows > 0
}

func parseHeader(fields [][]byte) (traces int, ok bool) {
	if len(fields) != 2 {
		return 0, false
	}
	declared, err := strconv.ParseUint(string(fields[0]), 10, 31)
	symbols, alphabetErr := strconv.ParseUint(string(fields[1]), 10, 31)
	// "1 0" and "0 0" are Abbadingo's empty traces.
	return int(declared), err == nil && alphabetErr == nil && (symbols > 0 || declared > 1)
}

func allWords(above []line) bool {
	for _, row := range above {
		if !bytes.ContainsFunc(row.text, func(r rune) bool { return r >= 'A' || r == '#' || r == ',' || r == ';' }) {
			return false
		}
	}
	return true
}

// doubtPlain says why a file may not be the plain list of traces that it would be read as.
func doubtPlain(opening []line, opts Options) error {
	if len(opening) == 0 {
		return nil
	}
	if bytes.HasPrefix(opening[0].text, []byte("#")) {
		return errors.New("the first line starts with #, which may be a comment or a symbol; remove the line, or keep it with --format plain")
	}
	if opts.Separator != 0 {
		return nil
	}
	for _, separator := range []byte{',', ';', '|'} {
		with := 0
		for _, row := range opening {
			if bytes.IndexByte(row.text, separator) >= 0 {
				with++
			}
		}
		if 2*with > len(opening) {
			return fmt.Errorf("most lines hold %q; choose --separator '%[1]c' if it stands between symbols, or --format plain if it is part of them", separator)
		}
	}
	return nil
}
