package trace

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Verdict reads a label as "accepted" or "rejected". Other labels, such as the
// -1 of Abbadingo's test files, are not known.
func Verdict(label string) (accepted, known bool) {
	switch strings.ToLower(label) {
	case "1", "+1", "+", "true", "yes", "accept", "accepted", "positive":
		return true, true
	case "0", "-", "false", "no", "reject", "rejected", "negative":
		return false, true
	}
	return false, false
}

// Classes returns the distinct labels in order.
func (s *Set) Classes() []string {
	seen := make(map[string]bool)
	for i, label := range s.Labels {
		if i == 0 || label != s.Labels[i-1] {
			seen[label] = true
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// Labelled returns the traces that have the given label.
func (s *Set) Labelled(label string) (*Set, error) {
	var indices []int
	for i, l := range s.Labels {
		if strings.EqualFold(l, label) {
			indices = append(indices, i)
		}
	}
	switch {
	case s.Labels == nil:
		return nil, fmt.Errorf("no trace is labelled %q: the traces have no labels", label)
	case indices == nil:
		return nil, fmt.Errorf("no trace is labelled %q; the labels are %q", label, s.Classes())
	}
	return s.Pick(indices), nil
}

// Unlabelled returns the same traces without their labels.
func (s *Set) Unlabelled() *Set {
	bare := *s
	bare.Labels = nil
	return &bare
}
