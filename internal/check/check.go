// Package check holds what the tests have in common.
package check

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"pgregory.net/rapid"

	"github.com/flexgo/flexgo/framework/trace"
)

// T is a [testing.T] or a [rapid.T].
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must returns a result, and panics on an error.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal compares deeply.
func Equal[V any](t T, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// Near compares to within a tolerance.
func Near(t T, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("got %v, want %v ± %v", got, want, tolerance)
	}
}

// That fails unless a condition holds.
func That(t T, ok bool, format string, args ...any) {
	t.Helper()
	if !ok {
		t.Fatalf(format, args...)
	}
}

// Fails wants an error that mentions each of the parts.
func Fails(t T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

// File writes a file in a temporary folder, and returns its path.
func File(t interface{ TempDir() string }, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	return Must(path, os.WriteFile(path, []byte(content), 0o644))
}

// Traces makes a set in which each letter is a symbol.
func Traces(words ...string) *trace.Set {
	set := trace.Of()
	for _, word := range words {
		set.AddNames(strings.Split(word, ""))
	}
	return set
}

// Words undoes [Traces].
func Words(set *trace.Set) []string {
	words := []string{}
	for _, t := range set.All() {
		words = append(words, strings.Join(set.Alphabet.Spell(t), ""))
	}
	return words
}

// AllWords lists every word of the letters up to a length, shortest first.
func AllWords(letters string, length int) []string {
	words := []string{""}
	for i := 0; len(words[i]) < length; i++ {
		for _, letter := range letters {
			words = append(words, words[i]+string(letter))
		}
	}
	return words
}

// Samples draws lists of short words over a, b and c.
func Samples(most int) *rapid.Generator[[]string] {
	return rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("abc")), 0, 8, -1), 1, most)
}

// Property tests get the same cases on every run, unless -rapid.seed says otherwise.
func init() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}
