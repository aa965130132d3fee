package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
)

// objects is a reading of [JSONLines] as a table, whose columns are the keys in the opening lines.
type objects struct {
	header  header
	columns columns
	titles  int // the last line of them
}

func (objects) format() Format { return JSONLines }

func sniffJSON(opening []line, opts Options) (source, error) {
	first := opening[0].text
	titles, opening := belowTitles(opening, isObject)
	switch {
	case string(first) == "[" || string(first) == "{" || bytes.HasPrefix(first, []byte("[{")) || bytes.HasPrefix(first, []byte("[[")) && json.Valid(first):
		return nil, errors.New("the file is one JSON value, but flexgo reads JSON Lines: one event or trace on each line, as from jq -c '.[]'")
	case opts.Format == JSONLines && isList(first):
		return rowLayout{lists: true}, nil
	case opts.Format != JSONLines && !isObject(opening[0].text):
		return nil, nil
	}
	keys := make(map[string][]byte)
	for _, row := range opening {
		if err := flatten(keys, "", row.text); err != nil {
			return nil, fmt.Errorf("line %d: %w", row.number, err)
		}
	}
	o := objects{titles: titles, header: slices.Sorted(maps.Keys(keys))}
	c, err := o.header.interpret(opts)
	if err != nil {
		return nil, err
	}
	var records [][][]byte
	for _, row := range opening {
		record, _ := o.record(row.text)
		records = append(records, record)
	}
	o.columns = c.sampled(records)
	return o, nil
}

func isObject(text []byte) bool {
	return text[0] == '{' && bytes.HasPrefix(bytes.TrimSpace(text[1:]), []byte(`"`))
}

// flatten adds the members of an object, naming nested ones with dots.
func flatten(into map[string][]byte, prefix string, object []byte) error {
	const deepest = 8
	var members map[string]json.RawMessage
	if err := json.Unmarshal(object, &members); err != nil {
		return fmt.Errorf("not a JSON object: %w", err)
	}
	for key, value := range members {
		if value[0] != '{' || bytes.Count([]byte(prefix), []byte(".")) >= deepest {
			into[prefix+key] = jsonText(value)
		} else if err := flatten(into, prefix+key+".", value); err != nil {
			return err
		}
	}
	return nil
}

func (o objects) record(text []byte) ([][]byte, error) {
	members := make(map[string][]byte, len(o.header))
	err := flatten(members, "", text)
	record := make([][]byte, len(o.header))
	for i, key := range o.header {
		record[i] = members[key]
	}
	return record, err
}

func (o objects) open(r *Reader) func() error {
	use, finish := o.columns.reader(r)
	next := r.eachLine(o.titles, func(text []byte) error {
		record, err := o.record(text)
		if err == nil && o.columns.trace != nil && record[o.columns.trace[0]] == nil {
			err = fmt.Errorf("the object has no %q", o.header[o.columns.trace[0]])
		}
		if err != nil {
			return err
		}
		return use(r.lines.scanned, record)
	}, func() {})
	return thenFinish(next, finish)
}

// thenFinish calls finish when next has reached the end.
func thenFinish(next, finish func() error) func() error {
	return func() error {
		err := next()
		if err == io.EOF {
			return cmp.Or(finish(), io.EOF)
		}
		return err
	}
}
