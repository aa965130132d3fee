package trace

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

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

// A layout is a reading of a file with one trace a line and no ids.
type layout struct {
	kind      Format
	separator byte
	header    int // its line, or 0; lines above it are titles
	declared  int // the number of traces that the header promises

	rows, misfits int // among the opening lines
	varied        bool
	headerFits    bool // as a row
}

func (l layout) format() Format { return l.kind }

func (l layout) open(r *Reader) func() error {
	var fields [][]byte
	return r.eachLine(l.header, func(text []byte) (err error) {
		if fields, err = appendFields(fields[:0], text, l.separator); err != nil || len(fields) == 0 {
			return err
		}
		if err := l.kind.check(fields); err != nil {
			return err
		}
		if l.kind == Abbadingo {
			if err := r.addLabel(fields[0]); err != nil {
				return err
			}
		}
		return r.addTrace(fields[l.kind.preamble():])
	}, func() {
		if l.header != 0 && l.declared != r.traces && r.traces > 0 {
			r.warn(r.lines.errorAt(l.header, "the header declares %d traces but the file holds %d; all were read", l.declared, r.traces))
		}
	})
}

// sniffCounted looks for the formats whose rows state their length.
func sniffCounted(opening []line, opts Options) (source, error) {
	formats := []Format{Abbadingo, PAutomaC}
	if opts.Format != Auto {
		formats = []Format{opts.Format}
	}
	var best layout
	for _, separator := range opts.separators(0, ',', ';', '|') {
		for _, format := range formats {
			l := measure(opening, format, separator)
			switch {
			case !l.plausible() && opts.Format == Auto:
			case best.kind == "" || l.rows-l.misfits > best.rows-best.misfits:
				best = l
			case l.rows-l.misfits == best.rows-best.misfits && l.kind != best.kind:
				return l, errors.New("the rows fit both the abbadingo and the pautomac format; choose one with --format")
			}
		}
	}
	// Where the header is optional, "1 5" may be the first trace instead.
	if opts.Format != Auto && best.headerFits && best.rows != best.declared {
		best.header = 0
	}
	switch {
	case best.kind == "":
		return nil, nil
	case best.header == 0 && opts.Format == Auto:
		return best, fmt.Errorf("the rows fit the %s format but there is no header; choose --format %[1]s or --format plain", best.kind)
	}
	return best, nil
}

// measure tries one reading on the opening lines.
func measure(opening []line, format Format, separator byte) layout {
	l := layout{kind: format, separator: separator}
	var fields [][]byte
	width := 0
	for i, row := range opening {
		fields, _ = appendFields(fields[:0], row.text, separator)
		if len(fields) == 0 {
			continue
		}
		// Only titles stand above a header: lines of words, which do not fit the format.
		if declared, ok := parseHeader(fields); ok && l.header == 0 && i <= maxTitles && l.misfits == l.rows && allWords(opening[:i]) {
			l = layout{kind: format, separator: separator, header: row.number, declared: declared, headerFits: format.check(fields) == nil}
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
