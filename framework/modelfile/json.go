package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/flexgo/flexgo/framework/learn"
)

// Encode returns a model as JSON, with one state on each line.
func Encode(model learn.Model) ([]byte, error) {
	doc, err := encodeModel(model)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	writer := json.NewEncoder(&text)
	writer.SetEscapeHTML(false)
	if err := writer.Encode(doc); err != nil {
		return nil, err
	}
	return []byte(breakLines(text.String())), nil
}

// breakLines starts a new line at each state, profile and main section of a compact document. It can search
// for their keys as plain text: quotes inside a JSON string are escaped, so no symbol looks like a key.
func breakLines(compact string) string {
	var replacements []string
	for _, item := range []string{`{"total":`, `{"accepting":`, `{"on":`, `{"events":`} {
		replacements = append(replacements, item, "\n "+item)
	}
	for _, section := range []string{`"alphabet":[`, `"members":[`, `"backgrounds":[`, `"memories":[`, `"detector":{`} {
		replacements = append(replacements, ","+section, ",\n"+section)
	}
	return strings.NewReplacer(replacements...).Replace(compact)
}

// Decode reads and validates a model in JSON. Errors call the text by the given name.
func Decode(text []byte, name string) (learn.Model, error) {
	doc, err := parseDocument(text, name)
	if err != nil {
		return learn.Model{}, err
	}
	machine, err := decodeMachine(doc)
	if err != nil {
		return learn.Model{}, fmt.Errorf("%s: %w", name, err)
	}
	if err := machine.Validate(); err != nil {
		return learn.Model{}, fmt.Errorf("%s: %w", name, err)
	}
	if doc.Version == 1 {
		migrateReading(doc.Origin)
	}
	if err := checkReading(doc.Origin); err != nil {
		return learn.Model{}, fmt.Errorf("%s: %w", name, err)
	}
	return learn.Model{Machine: machine, Origin: decodeOrigin(doc.Origin)}, nil
}

// parseDocument reads the JSON of a model file, and checks its format and version.
func parseDocument(text []byte, name string) (*document, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, fmt.Errorf("%s: the file is empty", name)
	}
	var doc document
	err := json.Unmarshal(text, &doc)
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntaxErr.Offset) >= len(text) {
			return nil, fmt.Errorf("%s:%d: the file is cut off", name, lineAt(text, int64(len(text))))
		}
		return nil, fmt.Errorf("%s:%d: not a flexgo model: %w", name, lineAt(text, syntaxErr.Offset), err)
	}

	// The format and version are checked before any other error, because they would be its real cause.
	if doc.Format != formatName {
		return nil, fmt.Errorf(`%s: not a flexgo model: it lacks "format": %q`, name, formatName)
	}
	if doc.Version > Version {
		return nil, fmt.Errorf("%s: the file has version %d, from a newer flexgo; this one reads up to version %d",
			name, doc.Version, Version)
	}
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := lineAt(text, typeErr.Offset)
		return nil, fmt.Errorf("%s:%d: %s cannot be %s", name, line, keyPath(typeErr.Field), typeErr.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if doc.Version < 1 {
		return nil, fmt.Errorf("%s: the file has no version", name)
	}
	return &doc, nil
}

// lineAt returns the number, counted from 1, of the line that holds a byte offset.
func lineAt(text []byte, offset int64) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
