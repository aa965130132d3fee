package anomaly

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// maxGroups bounds a tally's memory. Further faults are grouped by their [Cause] alone.
	maxGroups = 1000
	// maxExamples is how many ids a group keeps.
	maxExamples = 3
	// maxGroupsShown is how many groups [Tally.String] describes.
	maxGroupsShown = 12
)

// A Tally counts findings and groups their faults, in bounded memory. The zero value is ready to use.
type Tally struct {
	// Traces is the number of findings, and Flagged the number of anomalous ones.
	Traces, Flagged int
	// Groups are in the order of their first traces.
	Groups []*Group

	bySummary map[string]*Group
}

// A Group is the anomalous traces that share a [Fault.Summary]. The detect command prints it as JSON.
type Group struct {
	Summary string `json:"summary"`
	// Traces is the size of the group.
	Traces int `json:"traces"`
	// IDs are those of the first few traces.
	IDs []string `json:"examples"`

	firstFault *Fault
}

// Add counts the finding on a trace. The id is the trace's name or number.
func (t *Tally) Add(id any, finding Finding) {
	t.Traces++
	if finding.Fault == nil {
		return
	}
	t.Flagged++
	group := t.groupFor(finding.Fault)
	group.Traces++
	if len(group.IDs) < maxExamples {
		group.IDs = append(group.IDs, fmt.Sprint(id))
	}
}

// groupFor returns the group that a fault belongs to, and starts it if need be.
func (t *Tally) groupFor(fault *Fault) *Group {
	summary := fault.Summary()
	if t.bySummary[summary] == nil && len(t.Groups) >= maxGroups {
		summary = "other: " + string(fault.Cause)
	}
	if group, ok := t.bySummary[summary]; ok {
		return group
	}
	if t.bySummary == nil {
		t.bySummary = make(map[string]*Group)
	}
	group := &Group{Summary: summary, firstFault: fault}
	t.bySummary[summary] = group
	t.Groups = append(t.Groups, group)
	return group
}

// Largest returns the groups, largest first. The list is never nil, so that in JSON it is never null.
func (t *Tally) Largest() []*Group {
	groups := append([]*Group{}, t.Groups...)
	slices.SortStableFunc(groups, func(a, b *Group) int { return b.Traces - a.Traces })
	return groups
}

// String says how many traces were anomalous, and describes the largest groups.
func (t *Tally) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d of %d traces are anomalous", t.Flagged, t.Traces)
	groups := t.Largest()
	for _, group := range groups[:min(len(groups), maxGroupsShown)] {
		fmt.Fprintf(&text, "\n%6d  %s", group.Traces, group.Summary)
		fmt.Fprintf(&text, "\n        such as %s", strings.Join(group.IDs, ", "))
		fmt.Fprintf(&text, "\n        in the first, %s", group.firstFault.particulars())
	}
	if len(groups) > maxGroupsShown {
		fmt.Fprintf(&text, "\nand %d more causes", len(groups)-maxGroupsShown)
	}
	return text.String()
}
