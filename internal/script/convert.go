package script

import (
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/trace"
)

// toValue converts a Go value for Starlark. A slice becomes a list, and an array a tuple.
// It panics on any type that no binding returns.
func toValue(native any) starlark.Value {
	switch native := native.(type) {
	case nil:
		return starlark.None
	case starlark.Value:
		return native
	case bool:
		return starlark.Bool(native)
	case int:
		return starlark.MakeInt(native)
	case float64:
		return starlark.Float(native)
	case string:
		return starlark.String(native)
	case *trace.Set:
		return tracesValue{set: native}
	case *pta.Tree:
		return treeValue{tree: native}
	case learn.Model:
		return modelValue{model: native}
	case automaton.Machine:
		return modelValue{model: learn.Model{Machine: native}}
	}
	sequence := reflect.ValueOf(native)
	elements := make([]starlark.Value, sequence.Len())
	for i := range elements {
		elements[i] = toValue(sequence.Index(i).Interface())
	}
	if sequence.Kind() == reflect.Array {
		return starlark.Tuple(elements)
	}
	return starlark.NewList(elements)
}

// newTuple returns a tuple of Go values.
func newTuple(elements ...any) starlark.Tuple {
	tuple := make(starlark.Tuple, len(elements))
	for i, element := range elements {
		tuple[i] = toValue(element)
	}
	return tuple
}

// newDict returns a dict of Go values, given as keys and values in turn. The keys must be strings, and they
// keep their order.
func newDict(keysAndValues ...any) *starlark.Dict {
	dict := starlark.NewDict(len(keysAndValues) / 2)
	for pair := range slices.Chunk(keysAndValues, 2) {
		_ = dict.SetKey(toValue(pair[0]), toValue(pair[1])) // A new dict takes any string as a key.
	}
	return dict
}

// symbolNames returns a trace as scripts see it: a tuple of the names of its symbols.
func symbolNames(alphabet *trace.Alphabet, symbols []trace.Symbol) starlark.Tuple {
	names := make(starlark.Tuple, len(symbols))
	for i, symbol := range symbols {
		names[i] = starlark.String(alphabet.Name(symbol))
	}
	return names
}

// toNative converts a scalar to a Go value. It returns anything else as it is, and so too an int that is too large.
func toNative(value starlark.Value) any {
	switch value := value.(type) {
	case starlark.NoneType:
		return nil
	case starlark.Bool:
		return bool(value)
	case starlark.Float:
		return float64(value)
	case starlark.String:
		return string(value)
	case starlark.Int:
		if small, ok := value.Int64(); ok {
			return int(small)
		}
	}
	return value
}

// toSetting is [toNative], but it also converts a list or a tuple of scalars.
func toSetting(value starlark.Value) any {
	var items []any
	switch sequence := value.(type) {
	case *starlark.List:
		for item := range sequence.Elements() {
			items = append(items, toNative(item))
		}
	case starlark.Tuple:
		for _, item := range sequence {
			items = append(items, toNative(item))
		}
	default:
		return toNative(value)
	}
	return items
}

// toText returns a value as text for a label or a heading. A string has no quotes.
func toText(value starlark.Value) string { return param.Format(toNative(value)) }

// newRow returns a dict of the cells of a row, by their columns.
func newRow(columns []string, cells []any) *starlark.Dict {
	row := starlark.NewDict(len(columns))
	for column, cell := range cells {
		_ = row.SetKey(starlark.String(columns[column]), toValue(cell)) // a new dict takes any string as a key
	}
	return row
}
