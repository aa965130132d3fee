package template

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// sealOpening begins the name under which a model stores an event that it must not show.
const sealOpening = "<rare "

// digest returns a text by which another can be recognised, but not read.
func digest(text string) string {
	const length = 8 // bytes, which make a chance match unlikely among billions of events
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:length])
}

// Seal returns the name under which a model stores a rare event. A name that is sealed already stays as it is.
func Seal(event string) string {
	if IsSealed(event) {
		return event
	}
	return sealOpening + digest(event) + ">"
}

// IsSealed reports whether a name is one that [Seal] returns.
func IsSealed(name string) bool {
	return strings.HasPrefix(name, sealOpening) && strings.HasSuffix(name, ">")
}

// Seals reports whether an event or a template is too rare for its text to be stored. The catalogue may be nil.
func (c *Catalogue) Seals(text string) bool {
	if c == nil || len(c.Sealed) == 0 {
		return false
	}
	_, found := slices.BinarySearch(c.Sealed, digest(text))
	return found
}

// WithSealsOf returns a catalogue that also seals what another does. Either may be nil.
func (c *Catalogue) WithSealsOf(other *Catalogue) *Catalogue {
	if other == nil || other == c {
		return c
	}
	var joined Catalogue
	if c != nil {
		joined = *c
	}
	joined.Sealed = sortedSet(slices.Concat(joined.Sealed, other.Sealed))
	return &joined
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
