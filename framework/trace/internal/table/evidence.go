package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
)

// tooManyForChance is how many rows it takes before values that never repeat say anything.
const tooManyForChance = 10

// filled returns the number of rows that have a value.
func filled(f *textField) int {
	rows := 0
	for _, count := range f.texts.Counts() {
		rows += count
	}
	return rows
}

func varies(f *textField) bool  { return len(f.texts.Distinct) > 1 }
func repeats(f *textField) bool { return len(f.texts.Distinct) < filled(f) }

// numbersOf returns the distinct values as numbers, or nil if one is not.
func numbersOf(f *textField) []float64 {
	numbers := make([]float64, len(f.texts.Distinct))
	for i, text := range f.texts.Distinct {
		number, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return nil
		}
		numbers[i] = number
	}
	return numbers
}

// groupsAlike reports whether two fields are the same but for the spelling of their values.
// Both number their values as they first come, so equal groups have equal numbers.
func groupsAlike(a, b *textField) bool {
	for row := range a.texts.Len() {
		if a.texts.At(row) != b.texts.At(row) {
			return false
		}
	}
	return true
}

// steps calls visit with a field's values on each two successive rows of one trace.
func steps(f *textField, ids *events.Texts, visit func(before, after int32)) {
	last := slices.Repeat([]int32{events.None}, len(ids.Distinct))
	for row := range ids.Len() {
		trace := ids.At(row)
		value := f.texts.At(row)
		if trace == events.None || value == events.None {
			continue
		}
		if last[trace] != events.None {
			visit(last[trace], value)
		}
		last[trace] = value
	}
}

func variesWithinTraces(f *textField, ids *events.Texts) bool {
	changes := false
	steps(f, ids, func(before, after int32) { changes = changes || before != after })
	return changes
}

// countsRows reports whether a field holds numbers that only ever rise within a trace, or only ever fall.
func countsRows(f *textField, ids *events.Texts) bool {
	numbers := numbersOf(f)
	if numbers == nil {
		return false
	}
	var all, rises, falls int
	steps(f, ids, func(before, after int32) {
		all++
		if numbers[after] > numbers[before] {
			rises++
		} else if numbers[after] < numbers[before] {
			falls++
		}
	})
	return all > 0 && max(rises, falls) == all
}

// hasClosedVocabulary reports whether a new value would be a surprise. By Good and Turing's
// estimate, its chance is the share of rows whose value came only once.
func hasClosedVocabulary(f *textField) bool {
	const rare = 0.1
	once := 0
	for _, count := range f.texts.Counts() {
		if count == 1 {
			once++
		}
	}
	return float64(once) <= rare*float64(filled(f))
}

// isProse reports whether a column of events holds sentences with values in them: new texts keep
// coming, and masking their numbers leaves far fewer.
func isProse(f *textField) bool {
	if len(f.texts.Distinct) < tooManyForChance || hasClosedVocabulary(f) {
		return false
	}
	sample := f.texts.Distinct[:min(len(f.texts.Distinct), sampleRows)]
	shapes := make(map[string]bool)
	for _, text := range sample {
		shapes[strings.Join(token.Words(token.Split(nil, text)), " ")] = true
	}
	sentences := where(sample, func(text string) bool { return strings.Contains(text, " ") })
	return 2*len(shapes) <= len(sample) && 2*len(sentences) > len(sample)
}

// recurrence returns how many values repeat, and over what share of the file each of them stretches on average.
// The id of a session has a short stretch. A value that repeats by chance, such as an amount or a user, has a long one.
func recurrence(f *textField) (repeated int, stretch float64) {
	first := slices.Repeat([]int{-1}, len(f.texts.Distinct))
	last := make([]int, len(first))
	for row := range f.texts.Len() {
		value := f.texts.At(row)
		if value == events.None {
			continue
		}
		if first[value] < 0 {
			first[value] = row
		}
		last[value] = row
	}
	rows := 0
	for value := range first {
		if last[value] > first[value] {
			repeated++
			rows += last[value] - first[value]
		}
	}
	if repeated == 0 {
		return 0, 1
	}
	return repeated, float64(rows) / float64(repeated*f.texts.Len())
}

const shortStretch = 0.1

// comesAndGoes reports whether many values repeat, each within a short stretch of the file.
func comesAndGoes(f *textField) bool {
	repeated, stretch := recurrence(f)
	return repeated >= tooManyForChance && 2*repeated > len(f.texts.Distinct) && stretch <= shortStretch
}

// isMoreLikeID reports whether most values of a field repeat, and in far shorter stretches than those of another.
func isMoreLikeID(f, other *textField) bool {
	repeated, stretch := recurrence(f)
	_, otherStretch := recurrence(other)
	mostRepeat := repeated > 1 && 2*repeated > len(f.texts.Distinct)
	return mostRepeat && otherStretch > shortStretch && 2*stretch <= otherStretch
}
