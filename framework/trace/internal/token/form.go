package token

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// AppendForm appends what is left of a token once its varying parts are masked. That is all of a word or a mark,
// job_<*> of a name, /items/<*> of a path, and [Wildcard] of any other value.
func AppendForm(form []byte, t Token) []byte {
	switch t.Kind {
	case Word, Mark:
		return append(form, t.Text...)
	case Name:
		return appendNameForm(form, t.Text)
	case Path:
		return appendRoute(form, t.Text)
	}
	return append(form, Wildcard...)
}

// HasAddress reports whether a text has the address of a person or a host.
func HasAddress(text string) bool {
	return slices.ContainsFunc(Split(nil, text), func(t Token) bool { return t.Kind == Masked })
}

// KeptDigits yields the offsets in a token of the digits that its form may have: those of a
// word, and of a path's version.
func KeptDigits(t Token) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 1; i < len(t.Text) && (t.Kind == Word || t.Kind == Path); i++ {
			isKept := is(t.Text[i], digit) && (t.Kind == Word || t.Text[i-1] == 'v')
			if isKept && !yield(i) {
				return
			}
		}
	}
}

// appendNameForm masks the parts of a name that have digits or could be hexadecimal. A run of them is masked once.
func appendNameForm(form []byte, name string) []byte {
	isMasked := false
	separator := ""
	for name != "" {
		end := 0
		for end < len(name) && (is(name[end], letter|digit) || name[end] >= 0x80) {
			end++
		}
		varies := hasAny(name[:end], digit) || end > len("bad") && isAll(name[:end], hex)
		if !varies || !isMasked {
			form = append(form, separator...)
		}
		if !varies {
			form = append(form, name[:end]...)
		} else if !isMasked {
			form = append(form, Wildcard...)
		}
		isMasked = varies
		name = name[end:]
		// The minus sign of blk_-17 is part of the number.
		marks := span(name, joiner|underscore)
		separator = name[:min(len(name), 1)]
		name = name[max(marks, len(separator)):]
	}
	return form
}

// appendRoute drops the query of a path, and masks a URL's host and each segment with a digit or an address.
func appendRoute(form []byte, path string) []byte {
	path, _, _ = strings.Cut(path, "?")
	path, _, _ = strings.Cut(path, "#")
	if _, rest, isURL := strings.Cut(path, "://"); isURL {
		form = append(form, Wildcard...)
		_, path, isURL = strings.Cut(rest, "/")
		if isURL {
			form = append(form, '/')
		}
	}
	start := 0
	for end := range len(path) {
		if path[end] == '/' || path[end] == '\\' {
			form = append(appendSegment(form, path[start:end]), '/')
			start = end + 1
		}
	}
	return appendSegment(form, path[start:])
}

func appendSegment(form []byte, segment string) []byte {
	isVersion := len(segment) == len("v1") && segment[0] == 'v'
	if hasAny(segment, digit) && !isVersion || strings.Contains(segment, "@") || isHash(segment) || isHost(segment) {
		return append(form, Wildcard...)
	}
	return append(form, segment...)
}

// units has those of time and of data, as programs abbreviate them.
var units = func() map[string]bool {
	units := make(map[string]bool)
	names := "ns us µs μs ms s sec secs second seconds min mins minute minutes h hr hrs hour hours " +
		"B byte bytes kB KB MB GB TB KiB MiB GiB TiB kb Kb Mb Gb mb gb K M G k Ki Mi Gi Hz kHz MHz GHz"
	for name := range strings.FieldsSeq(names) {
		units[name] = true
		units[name+"/s"] = true
	}
	return units
}()

// unitAfterNumber returns the length of the unit with which the text after a number begins, or 0.
func unitAfterNumber(after string) int {
	const longestUnit = len("seconds")
	if strings.HasPrefix(after, "%") {
		return 1
	}
	if !strings.HasPrefix(after, " ") {
		return 0
	}
	end := 1
	mayBeUnit := func(c byte) bool { return is(c, letter) || c == '/' || c >= utf8.RuneSelf }
	for end < len(after) && end <= longestUnit+1 && mayBeUnit(after[end]) {
		end++
	}
	// A lone letter is too often something else, and a word before = or : is a key.
	unit := after[1:end]
	isLetter := len(unit) == 1 && unit != "s" && unit != "B"
	continues := isAt(after, end, part) || strings.HasPrefix(after[end:], "=") || strings.HasPrefix(after[end:], ":")
	if unit == "" || isLetter || continues || !units[unit] {
		return 0
	}
	return end
}

// Unit returns the unit with which a measure ends, and the space before it. It is empty if there is none.
func Unit(measure string) string {
	last := len(measure) - 1
	for last >= 0 && !is(measure[last], digit) {
		last--
	}
	unit := measure[last+1:]
	if unit == "" || unit != "%" && !units[strings.TrimPrefix(unit, " ")] {
		return ""
	}
	// Only a duration has other letters too, as in 1h30m5s.
	if strings.ContainsFunc(measure[:last+1], func(r rune) bool { return r > '9' && r != 'h' && r != 'm' }) {
		return ""
	}
	return unit
}
