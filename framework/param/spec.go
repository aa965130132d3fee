// Package param describes typed, documented parameters. Settings, plugins and
// scripts all declare theirs this way, so one set of rules checks them all.
//
// Start with [Int], [Float], [Bool] or [String], which declare a [Spec]. Its methods narrow it:
//
//	param.Float("slack", 2, "the distance allowed").AtLeast(0).Tuned(1, 2, 4)
//
// [Specs.Resolve] then turns what a user gave into checked [Values].
package param

import (
	"fmt"
	"math"
)

// A Type is the kind of value that a parameter takes.
type Type string

// Values of these types are held as int, float64, bool and string.
const (
	IntType    Type = "int"
	FloatType  Type = "float"
	BoolType   Type = "bool"
	StringType Type = "string"
)

// Auto is the value of a parameter that flexgo is to choose.
const Auto = "auto"

// A Spec declares one parameter. Make it with [Int], [Float], [Bool] or [String].
type Spec struct {
	Name      string
	Help      string
	Type      Type
	Default   any
	Min, Max  float64  // inclusive bounds of a number
	Choices   []string // if any, all that a string may be
	Many      bool     // the value is a []any of such values
	IsUnsplit bool     // a text that is given for such a list is one item

	// Candidates are the values among which tuning chooses while the parameter is [Auto].
	Candidates []any
	// Start is the declared value, from which tuning steps to the neighbouring candidates.
	Start any

	// hasEffect is set by [Spec.Costly], and is nil for any other parameter.
	hasEffect func(candidate any, treeNodes int) bool
}

func declare(valueType Type, name string, value any, help string) Spec {
	return Spec{
		Name:    name,
		Help:    help,
		Type:    valueType,
		Default: value,
		Start:   value,
		Min:     math.Inf(-1),
		Max:     math.Inf(1),
	}
}

// Int declares a whole number.
func Int(name string, value int, help string) Spec { return declare(IntType, name, value, help) }

// Float declares a finite number.
func Float(name string, value float64, help string) Spec {
	return declare(FloatType, name, value, help)
}

// Bool declares a switch.
func Bool(name string, value bool, help string) Spec { return declare(BoolType, name, value, help) }

// String declares a text.
func String(name, value, help string) Spec { return declare(StringType, name, value, help) }

// Like declares a parameter of the type of its default. A default of any other type becomes a text.
func Like(name string, value any, help string) Spec {
	switch value := value.(type) {
	case int:
		return Int(name, value, help)
	case float64:
		return Float(name, value, help)
	case bool:
		return Bool(name, value, help)
	default:
		return String(name, fmt.Sprint(value), help)
	}
}

// Between bounds a number on both sides.
func (s Spec) Between(low, high float64) Spec {
	s.Min = low
	s.Max = high
	return s
}

// AtLeast bounds a number from below.
func (s Spec) AtLeast(low float64) Spec { return s.Between(low, math.Inf(1)) }

// OneOf limits a text to the given choices, in any letter case.
func (s Spec) OneOf(choices ...string) Spec {
	s.Choices = choices
	return s
}

// List makes the parameter a list of its type, with the given default.
func (s Spec) List(values ...any) Spec {
	s.Many = true
	s.Default = append([]any{}, values...)
	return s
}

// Unsplit makes a list take a text as one item. Commas and brackets are then part of it, as a regular expression needs.
func (s Spec) Unsplit() Spec {
	s.IsUnsplit = true
	return s
}

// Automatic makes [Auto] the default.
func (s Spec) Automatic() Spec {
	s.Default = Auto
	return s
}
