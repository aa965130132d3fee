package trace

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A table is a reading of the format [CSV].
type table struct {
	separator byte
	line      int // the header's
	header    header
	below     []line
	columns   columns
}

func (table) format() Format { return CSV }

// tables returns each way in which one of the first lines could be a header.
func tables(opening []line, candidates []byte) (found []table) {
	for i, row := range opening[:min(len(opening), maxTitles+1)] {
		for _, separator := range candidates {
			t := table{separator: separator, line: row.number, below: opening[i+1:]}
			if len(row.text) < 1<<16 {
				t.header = t.split(row.text)
			}
			if !slices.ContainsFunc(t.header, func(name string) bool { return name != "" }) {
				continue
			}
			found = append(found, t)
		}
	}
	return found
}

func (t table) parser(r io.Reader) *csv.Reader {
	parser := csv.NewReader(r)
	// Tools that write tabs do not quote.
	parser.Comma, parser.LazyQuotes, parser.TrimLeadingSpace = rune(t.separator), t.separator == '\t', t.separator != '\t'
	parser.FieldsPerRecord, parser.ReuseRecord = -1, true
	return parser
}

func (t table) split(text []byte) []string {
	cells, _ := t.parser(bytes.NewReader(text)).Read()
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// looksRight wants names that the rows never use as values, above rows of as many cells.
func (t table) looksRight() bool {
	rows := t.below[:min(len(t.below), 200)]
	names := slices.DeleteFunc(slices.Clone(t.header), func(name string) bool { return name == "" })
	return len(names) > 1 && len(rows) > 0 && !clock.MatchString(strings.Join(names, " ")) &&
		share(rows, func(text []byte) bool { return len(t.split(text)) == len(t.header) }) > 0.5 &&
		!slices.ContainsFunc(names, func(name string) bool { return !isStrange([]byte(name), rows) })
}

// sniffCSV looks for a header that it knows.
func sniffCSV(opening []line, opts Options) (source, error) {
	var doubt error
	for _, t := range tables(opening, opts.separators(append(separators, ' ')...)) {
		c, err := t.header.interpret(opts)
		if t.separator == ' ' && opts.Separator == "" && (len(t.header) != len(slices.Concat(c.id, c.event, c.time, c.trace, c.label)) || len(t.header) < 2) {
			continue
		}
		if err == nil && (len(t.header) > 1 || opts.namesColumns() || opts.Format == CSV || t.line == opening[0].number && isStrange([]byte(t.header[0]), t.below)) {
			var records [][][]byte
			for _, row := range t.below {
				if c.trace != nil {
					records = append(records, t.cells(nil, t.split(row.text)))
				}
			}
			t.columns, t.below = c.sampled(records), nil
			return t, nil
		}
		knowsSome := firstOf(c.id, c.event, c.time) != nil
		if doubt == nil && (knowsSome || opts.namesColumns() || opts.Format == CSV) && t.looksRight() {
			doubt = err
		}
	}
	if doubt == nil && opts.Format == CSV {
		doubt = errors.New("the file has no header; add one, such as id,event")
	}
	return nil, doubt
}

// refuseStrangeTable keeps a table with unknown names from passing for anything else.
func refuseStrangeTable(opening []line, opts Options) (source, error) {
	for _, t := range tables(opening, separators) {
		if opts.Separator == "" && len(t.below) > 1 && t.looksRight() {
			_, err := t.header.interpret(opts)
			return nil, fmt.Errorf("%w; or if line %d is no header, choose --format rows, or --format plain with a --separator", cmp.Or(err, errNoTraces), t.line)
		}
	}
	return nil, nil
}

// cells converts a record, and joins the parts of a list whose commas were not quoted.
func (t table) cells(cells [][]byte, record []string) [][]byte {
	for i, field := range record {
		if last := len(cells) - 1; len(record) > len(t.header) && i > 0 && bytes.HasPrefix(cells[last], []byte("[")) && !bytes.HasSuffix(cells[last], []byte("]")) {
			cells[last] = append(append(cells[last], t.separator), field...)
		} else if len(cells) < cap(cells) {
			cells = append(cells, append(cells[:len(cells)+1][len(cells)][:0], strings.TrimSpace(field)...))
		} else {
			cells = append(cells, []byte(strings.TrimSpace(field)))
		}
	}
	return cells
}

// holdsRows reports whether a cell's later lines have tabs between words. Tabs that indent, as in a stack trace, do not count.
func holdsRows(cell string) bool {
	_, below, _ := strings.Cut(cell, "\n")
	return strings.Contains(strings.TrimSpace(strings.ReplaceAll(below, "\n\t", "\n")), "\t")
}

func (t table) open(r *Reader) func() error {
	for row, ok := r.lines.next(); ok && row.number < t.line; {
		row, ok = r.lines.next()
	}
	text := &recordReader{Reader: r.lines}
	c, parser := t.columns, t.parser(text)
	needed := 1 + slices.Max(slices.Concat(c.id, c.event, c.trace, c.label))
	if c.event != nil && c.time != nil {
		needed = max(needed, 1+slices.Max(c.time))
	}
	use, finish := c.reader(r)
	filled := func(cell []byte) bool { return len(cell) > 0 }
	var cells [][]byte
	return func() error {
		text.taken = 0
		record, err := parser.Read()
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok && r.lines.err() == nil {
			return r.lines.errorAt(t.line+malformed.StartLine, "%w", malformed.Err)
		} else if err == io.EOF {
			return cmp.Or(finish(), io.EOF)
		} else if err != nil {
			return cmp.Or(r.lines.err(), r.lines.errorAt(r.lines.scanned, "%w", err))
		}
		number, _ := parser.FieldPos(0)
		switch cells = t.cells(cells[:0], record); {
		case !slices.ContainsFunc(cells, filled) || slices.Equal(record, t.header): // files get joined
		case t.separator == '\t' && slices.ContainsFunc(record, holdsRows):
			err = errors.New("a cell opens with a quote, and takes in the rows below it; quote the whole cell, and double the quotes within")
		case len(cells) < needed || slices.ContainsFunc(cells[min(len(t.header), len(cells)):], filled):
			err = fmt.Errorf("the row has %d cells but the header has %d", len(cells), len(t.header))
		default:
			err = use(t.line+number, cells)
		}
		if err != nil {
			return r.lines.errorAt(t.line+number, "%w", err)
		}
		return nil
	}
}
