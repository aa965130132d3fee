package anomaly

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Tally groups findings by their cause, in constant memory for each.
type Tally struct {
	Traces, Flagged int
	Groups          []*Group
	byCause         map[string]*Group
}

// A Group is the flagged traces with one [Fault.Summary].
type Group struct {
	Summary string   `json:"summary"`
	Traces  int      `json:"traces"`
	IDs     []string `json:"examples"`
	first   *Fault
}

// Add counts a finding.
func (t *Tally) Add(id any, f Finding) {
	const examples, mostGroups = 3, 1000
	if t.Traces++; f.Fault == nil {
		return
	}
	if t.Flagged++; t.byCause == nil {
		t.byCause = make(map[string]*Group)
	}
	summary := f.Fault.Summary()
	if t.byCause[summary] == nil && len(t.Groups) >= mostGroups {
		summary = "other: " + string(f.Fault.Cause)
	}
	g := t.byCause[summary]
	if g == nil {
		g = &Group{Summary: summary, first: f.Fault}
		t.byCause[summary], t.Groups = g, append(t.Groups, g)
	}
	if g.Traces++; len(g.IDs) < examples {
		g.IDs = append(g.IDs, fmt.Sprint(id))
	}
}

// Largest returns the groups, largest first.
func (t *Tally) Largest() []*Group {
	groups := append([]*Group{}, t.Groups...)
	slices.SortStableFunc(groups, func(a, b *Group) int { return b.Traces - a.Traces })
	return groups
}

// String describes the largest groups.
func (t *Tally) String() string {
	const shown = 12
	var b strings.Builder
	fmt.Fprintf(&b, "%d of %d traces are anomalous", t.Flagged, t.Traces)
	for i, g := range t.Largest() {
		if i == shown {
			fmt.Fprintf(&b, "\nand %d more causes", len(t.Groups)-shown)
			break
		}
		_, where, _ := strings.Cut(strings.TrimPrefix(g.first.String(), g.first.Summary()), "; ")
		fmt.Fprintf(&b, "\n%6d  %s\n        such as %s\n        in the first, %s", g.Traces, g.Summary, strings.Join(g.IDs, ", "), where)
	}
	return b.String()
}

// Caveats says what the training traces could not support, and which of them are suspect.
func (d *Detector) Caveats() (caveats []string) {
	some := func(ids []string) string {
		const shown = 10
		if len(ids) > shown {
			return strings.Join(ids[:shown], ", ") + ", ... (the model file lists all)"
		}
		return strings.Join(ids, ", ")
	}
	if d.Supported > d.Asked {
		caveats = append(caveats, fmt.Sprintf("this many traces support a false-alarm rate of about %.2g%%, not the %g%% asked for", 100*d.Supported, 100*d.Asked))
	}
	if len(d.LeftOut) > 0 {
		caveats = append(caveats, fmt.Sprintf("suspect training traces, too strange to learn from (%d): %s", len(d.LeftOut), some(d.LeftOut)))
	}
	if len(d.Isolated) > 0 {
		caveats = append(caveats, fmt.Sprintf("suspect training traces, kept because they recur but unlike the rest (%d): %s", len(d.Isolated), some(d.Isolated)))
	}
	return caveats
}

// Columns names the cells of [Finding.Row].
var Columns = []string{"id", "score", "anomalous", "cause", "position", "event", "expected", "explanation"}

// Row returns the finding as a row of a table.
func (f Finding) Row(id any) []any {
	if f.Fault == nil {
		return []any{id, f.Score, false, nil, nil, nil, nil, nil}
	}
	return []any{id, f.Score, true, string(f.Fault.Cause), f.Fault.Position, f.Fault.Event, cmp.Or(f.Fault.Expected[0], "(end)"), f.Fault.String()}
}
