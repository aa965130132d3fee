package trace

import (
	"bytes"
	"errors"
	"regexp"
	"unicode"
)

// A rowLayout is a reading of the format [Rows].
type rowLayout struct {
	lists      bool // and no ids
	afterID    byte
	inSequence byte
	titles     int // the last line of them
}

func (rowLayout) format() Format { return Rows }

func (l rowLayout) open(r *Reader) func() error {
	var symbols [][]byte
	return r.eachLine(l.titles, func(text []byte) error {
		id, cell, err := l.cut(text)
		if err != nil || len(id)+len(cell) == 0 {
			return err
		}
		if symbols, err = appendSequence(symbols[:0], cell, l.inSequence); err != nil {
			return err
		}
		if !l.lists {
			if err := r.addID(id); err != nil {
				return err
			}
		}
		return r.addTrace(symbols)
	}, func() {})
}

// cut returns a row's id and the cell of its trace. Both are empty for a row of separators.
func (l rowLayout) cut(text []byte) (id, cell []byte, err error) {
	if l.lists {
		if !isList(text) {
			return nil, nil, errors.New("expected a whole list, such as [a,b]")
		}
		return nil, text, nil
	}
	separator := string(l.afterID)
	id, cell, found := bytes.Cut(text, []byte(separator))
	id, cell = bytes.TrimSpace(id), bytes.TrimSpace(bytes.TrimRight(cell, separator))
	if text[0] == '"' || bytes.HasPrefix(cell, []byte(`"`)) {
		fields, err := appendSeparated(nil, text, l.afterID)
		if err != nil || len(fields) == 0 {
			return nil, nil, err
		}
		id, cell = fields[0], bytes.Join(fields[1:], []byte(separator))
	}
	switch {
	case !found && l.afterID > ' ' || len(id) == 0 && len(cell) > 0:
		err = errors.New("expected an id, " + separator + " and a trace")
	case bytes.HasPrefix(cell, []byte("[")) && !bytes.Contains(cell, []byte("]")):
		err = errors.New("the list has no end")
	}
	return id, cell, err
}

var list = regexp.MustCompile(`^\[("([^"\\]|\\.)*"|'[^']*'|[^\[\]])*\]$`)

func isList(text []byte) bool {
	return len(text) >= 2 && text[0] == '[' && (bytes.IndexByte(text, ']') == len(text)-1 || list.Match(text))
}

func sniffRows(opening []line, opts Options) (source, error) {
	if last, rows := belowTitles(opening, isList); share(rows, isList) > 0.5 {
		return rowLayout{lists: true, titles: last}, nil
	}
	for _, separator := range opts.separators(separators...) {
		last, rows := belowTitles(opening, func(text []byte) bool {
			// A spreadsheet pads a title with separators, but an id would have a digit and no space.
			id, cell, _ := bytes.Cut(text, []byte{separator})
			isID := bytes.ContainsFunc(id, unicode.IsDigit) && !bytes.ContainsFunc(id, unicode.IsSpace)
			return len(id) < len(text) && (isID || len(bytes.Trim(cell, " "+string(separator))) > 0)
		})
		if share(rows, holding(separator)) <= 0.5 {
			continue
		}
		l := rowLayout{afterID: separator, titles: last}
		ids, cells := l.sample(rows)
		if l.inSequence = sequenceSeparator(cells); share(cells, holding(separator)) > 0.5 {
			l.inSequence = separator
		}
		if opts.Format == Rows || l.plausible(rows, ids, cells) {
			return l, nil
		}
	}
	if opts.Format == Rows {
		return rowLayout{afterID: ' '}, nil
	}
	return nil, nil
}

func (l rowLayout) sample(rows []line) (ids, cells []line) {
	for _, row := range rows {
		if id, cell, err := l.cut(row.text); err == nil && len(id) > 0 {
			ids, cells = append(ids, line{text: id}), append(cells, line{text: cell})
		}
	}
	return ids, cells
}

// plausible wants ids that differ, and beside each one cell that holds a sequence.
func (l rowLayout) plausible(rows, ids, cells []line) bool {
	if len(ids) == 0 {
		return false
	}
	distinct := make(map[string]bool)
	for _, id := range ids {
		distinct[string(id.text)] = true
	}
	hasSpace := func(text []byte) bool { return bytes.ContainsFunc(text, unicode.IsSpace) }
	twoCells := share(rows, func(text []byte) bool { fields, _ := appendFields(nil, text, l.afterID); return len(fields) <= 2 })
	sequences := share(cells, isList) > 0.5 ||
		twoCells > 0.9 && share(ids, hasSpace) < 0.5 && (share(cells, hasSpace) > 0 || l.inSequence == ',') && !isRawLog(cells)
	first := cells[0].text
	isHeader := !hasSpace(first) && !bytes.ContainsAny(first, "[,") && isStrange(first, cells[1:])
	return sequences && !isHeader && 10*len(distinct) >= 9*len(ids) && share(rows, clock.Match) < 0.5
}

// isStrange reports whether a cell could be a column's name: a word that the rows below never use.
func isStrange(cell []byte, below []line) bool {
	if !bytes.ContainsFunc(cell, unicode.IsLetter) {
		return false
	}
	word := regexp.MustCompile(`(^|[\s,;|"'\[])` + regexp.QuoteMeta(string(bytes.ToValidUTF8(cell[:min(len(cell), 200)], nil))) + `($|[\s,;|"'\]])`)
	return share(below, func(text []byte) bool { return bytes.Contains(text, cell) && word.Match(text) }) < 0.01
}
