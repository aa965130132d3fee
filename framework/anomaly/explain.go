package anomaly

import (
	"slices"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// [Fault.Expected] always has the likeliest event. It has up to maxExpected events in all,
// of which the others must have a probability of at least minExpectedProbability.
const (
	maxExpected            = 3
	minExpectedProbability = 0.1
)

// An explainer works out the fault of one anomalous trace.
// Its positions count from 0, unlike [Fault.Position].
type explainer struct {
	detector         *Detector
	evidence         *evidence
	originalAlphabet *trace.Alphabet // names the events of evidence.original, unknown ones included
}

// explain returns the fault of an anomalous trace that came from a set with the given alphabet.
// Several views may flag one trace, so the causes are tried from the most specific to the least.
func (d *Detector) explain(e *evidence, originalAlphabet *trace.Alphabet) *Fault {
	x := explainer{detector: d, evidence: e, originalAlphabet: originalAlphabet}
	firstUnknown := slices.Index(e.events, automaton.Unknown(d.Ensemble.Symbols()))
	if firstUnknown >= 0 {
		return x.faultAt(Unknown, firstUnknown)
	}

	position := e.stretch.start
	if x.isFlaggedBy(ViewPrecedence) {
		position = e.breach.position
	}
	// The end may be the least likely step without being the fault, if only the counts flag the trace.
	flaggedOnlyByCounts := x.isFlaggedBy(ViewCounts) && !x.isFlaggedBy(ViewOrder)
	if position == len(e.events) && !flaggedOnlyByCounts {
		return x.faultAt(EarlyEnd, position)
	}
	if event, ok := x.miscountedEvent(); ok {
		return x.countFault(event, position)
	}
	fault := x.faultAt(OutOfOrder, position)
	if x.isFlaggedBy(ViewPrecedence) {
		fault.Expected = []string{d.Ensemble.Symbols().Name(e.breach.awaited)}
	}
	return fault
}

func (x explainer) isFlaggedBy(view View) bool {
	return x.evidence.scores[view] > x.detector.Thresholds[view]
}

// faultAt returns a fault with the event at a position, and the events that the ensemble expected there.
func (x explainer) faultAt(cause Cause, position int) *Fault {
	fault := &Fault{Cause: cause, Position: position + 1}
	if position < len(x.evidence.original) {
		fault.Event = x.originalAlphabet.Name(x.evidence.original[position])
	}
	for rank, prediction := range x.detector.Ensemble.Expected(x.evidence.events[:position]) {
		if rank == 0 || (rank < maxExpected && prediction.Probability >= minExpectedProbability) {
			fault.Expected = append(fault.Expected, prediction.Name)
		}
	}
	return fault
}

// miscountedEvent returns the event whose count explains why the trace was flagged, if there is one.
func (x explainer) miscountedEvent() (trace.Symbol, bool) {
	if x.isFlaggedBy(ViewCounts) {
		if event, ok := x.mostDistantEvent(); ok {
			return event, true
		}
	}
	if !x.isFlaggedBy(ViewPrecedence) {
		return 0, false
	}
	// A wrong count can breach a rule too: the event may be one too many, or the awaited one may never come.
	e := x.evidence
	early := e.events[e.breach.position]
	if e.match.surplus(early) > 0 {
		return early, true
	}
	if e.match.surplus(e.breach.awaited) < 0 {
		return e.breach.awaited, true
	}
	return 0, false
}

// mostDistantEvent returns the event that adds most to the distance from the nearest profile, if any adds to it.
func (x explainer) mostDistantEvent() (trace.Symbol, bool) {
	var mostDistant trace.Symbol
	largest := 0.0
	for event, gap := range differences(x.evidence.match.own, x.evidence.match.nearest) {
		distance := gap * x.detector.Counts.Weights[event]
		if distance > largest {
			mostDistant = event
			largest = distance
		}
	}
	return mostDistant, largest > 0
}

// countFault returns the fault of a miscounted event. One that came too often is placed at its first surplus
// occurrence. One that came too seldom has no position of its own, and takes the one that the other views suggest.
func (x explainer) countFault(event trace.Symbol, suggestedPosition int) *Fault {
	count := int(x.evidence.match.own.count(event))
	usual := int(x.evidence.match.nearest.count(event))
	var fault *Fault
	if count > usual {
		fault = x.faultAt(TooOften, nthOccurrence(x.evidence.events, event, usual+1))
	} else {
		fault = x.faultAt(TooSeldom, suggestedPosition)
	}
	fault.Event = x.detector.Ensemble.Symbols().Name(event)
	fault.Count = count
	fault.Usual = usual
	return fault
}

// nthOccurrence returns the position at which an event occurs for the nth time, or -1 if it never does.
func nthOccurrence(events []trace.Symbol, wanted trace.Symbol, n int) int {
	seen := 0
	for position, event := range events {
		if event == wanted {
			seen++
		}
		if seen == n {
			return position
		}
	}
	return -1
}

// addNewValues says of each unknown event how it differs from the known ones that are like it.
func (d *Detector) addNewValues(findings []Finding, set *trace.Set) {
	contraster := set.Contraster(d.Ensemble.Symbols())
	for _, finding := range findings {
		fault := finding.Fault
		if fault != nil && fault.Cause == Unknown {
			fault.NewValue, fault.UsualValues = contraster.Contrast(fault.Event)
		}
	}
}
