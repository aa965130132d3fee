package trace

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// A source is one reading of a file. Once opened, each call of next adds traces, or returns [io.EOF].
type source interface {
	format() Format
	open(r *Reader) (next func() error)
}

// maxTitles is how many lines may stand above a header.
const maxTitles = 5

// separators are those that a table may have.
var separators = []byte{',', ';', '\t', '|'}

// A sniffer returns a source if the file is in its format. If the options name that format, it must return one or fail.
type sniffer func(opening []line, opts Options) (source, error)

var sniffers = map[Format]sniffer{
	Abbadingo: sniffCounted, PAutomaC: sniffCounted, Rows: sniffRows, CSV: sniffCSV, JSONLines: sniffJSON, XES: sniffXES,
	Plain: func(_ []line, opts Options) (source, error) {
		return layout{kind: Plain, separator: opts.separator()}, nil
	},
	Log: sniffLog,
}

// sniff decides how to read a file from its opening lines. Only a file that is like nothing else is plain.
func sniff(opening []line, opts Options) (found source, err error) {
	order := []sniffer{sniffXES, sniffJSON, sniffCSV, sniffCounted, sniffRows, refuseStrangeTable, sniffLog, refuseDoubtful, sniffers[Plain]}
	switch {
	case len(opening) == 0:
		return nil, errNoTraces
	case opts.Format != Auto:
		if order = []sniffer{sniffers[opts.Format]}; order[0] == nil {
			return nil, fmt.Errorf("unknown format %q", opts.Format)
		}
	case opts.groups():
		order = []sniffer{sniffXES, sniffJSON, sniffCSV, sniffLog}
	}
	for i := 0; found == nil && err == nil; i++ {
		found, err = order[i](opening, opts)
	}
	if err != nil {
		return nil, err
	}
	if f := found.format(); f != CSV && f != JSONLines && f != XES && (opts.namesColumns() || opts.groups() && f != Log) {
		return nil, fmt.Errorf("a file in the format %s has no columns to choose or events to group", f)
	}
	return found, nil
}

var errNoTraces = errors.New("the file holds no traces")

// refuseDoubtful says why a file may not be the plain list of traces that it would be read as.
func refuseDoubtful(opening []line, opts Options) (source, error) {
	if bytes.HasPrefix(opening[0].text, []byte("#")) {
		return nil, errors.New("the first line starts with #, which may be a comment or a symbol; remove the line, or keep it with --format plain")
	}
	for _, separator := range []byte{',', ';', '|'} {
		if opts.Separator == "" && share(opening, holding(separator)) > 0.5 {
			return nil, fmt.Errorf("most lines hold %q; choose --separator '%[1]c' if it stands between symbols, --format rows if each line begins with an id, or --format plain if it is part of the symbols", separator)
		}
	}
	if opts.Separator == "" && share(opening, quotedLine.Match) == 1 && share(opening, holding(' ')) > 0 {
		return nil, errors.New("every line is in quotes; remove them, or choose --format plain if they are part of the symbols")
	}
	return nil, nil
}

var quotedLine = regexp.MustCompile(`^"[^"]*"$`)

// share returns the part of the lines for which a test holds.
func share(lines []line, test func(text []byte) bool) float64 {
	n := 0
	for _, l := range lines {
		if test(l.text) {
			n++
		}
	}
	return float64(n) / float64(max(len(lines), 1))
}

func holding(c byte) func(text []byte) bool {
	return func(text []byte) bool { return bytes.IndexByte(text, c) >= 0 }
}

// belowTitles drops the few lines above the first row, and returns the number of the last of them.
func belowTitles(opening []line, isRow func(text []byte) bool) (last int, rows []line) {
	first := slices.IndexFunc(opening, func(l line) bool { return isRow(l.text) })
	if first <= 0 || first > maxTitles || 2*first > len(opening) {
		return 0, opening
	}
	return opening[first-1].number, opening[first:]
}
