package anomaly

import (
	"context"
	"math"

	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/trace"
)

// A Finding is the verdict on one trace.
type Finding struct {
	// Score is higher for a stranger trace. Above 1, the trace is anomalous.
	Score float64
	// Fault explains an anomalous trace, and is nil for any other.
	Fault *Fault
}

// Detect returns a finding for each trace. Symbols are matched by name.
func (d *Detector) Detect(ctx context.Context, set *trace.Set) ([]Finding, error) {
	findings, err := inspect(ctx, d, set, func(e *evidence) Finding {
		finding := Finding{Score: d.overallScore(e)}
		if finding.Score > 1 {
			finding.Fault = d.explain(e, set.Alphabet)
		}
		return finding
	})
	d.addNewValues(findings, set)
	return findings, err
}

// evidence is all that the views have found out about one trace.
type evidence struct {
	original []trace.Symbol // the trace, in the alphabet of its set
	events   []trace.Symbol // the trace, in the detector's alphabet, with [automaton.Unknown] for any other event
	scores   Scores

	stretch stretch // what decided the score of ViewOrder
	match   match   // what decided the score of ViewCounts
	breach  breach  // what decided the score of ViewPrecedence
}

// inspect gathers the evidence on each trace of a set, and returns what conclude makes of it.
// The evidence is reused, so conclude must not keep it.
func inspect[T any](ctx context.Context, d *Detector, set *trace.Set, conclude func(*evidence) T) ([]T, error) {
	renamed := set.Alphabet.Into(d.Ensemble.Symbols())
	return automaton.InBatches(ctx, set, func(batch *automaton.Batch, results []T) {
		matcher := newMatcher(d.Counts)
		checker := newRuleChecker(d.Precedence)
		var e evidence
		batch.Steps(d.Ensemble, func(index int, stepProbabilities []float64) {
			e.original = batch.At(index)
			e.events = e.events[:0]
			for _, symbol := range e.original {
				e.events = append(e.events, renamed[symbol])
			}
			e.stretch = worstStretch(stepProbabilities)
			e.match = matcher.nearest(e.events)
			e.breach = checker.worstBreach(e.events)
			e.scores = Scores{
				ViewOrder:      e.stretch.surprise,
				ViewCounts:     e.match.distance,
				ViewPrecedence: e.breach.surprise,
			}
			results[index] = conclude(&e)
		})
	})
}

// overallScore returns the highest of the views' scores, each scaled so that its threshold becomes 1.
func (d *Detector) overallScore(e *evidence) float64 {
	// A fault that recurs among the training traces matches a profile, so no view flags it. But that profile
	// is isolated, and this term, which stays under 1, ranks the trace just below those that are flagged.
	isolation := e.match.nearest.Isolation
	overall := isolation / (isolation + suspectIsolation)
	for view := range viewCount {
		overall = max(overall, relativeScore(view, e.scores[view], d.Thresholds[view]))
	}
	return overall
}

// relativeScore returns the ratio of a score to its threshold. A surprise is a logarithm,
// so below its threshold it is compared as a ratio of probabilities instead.
func relativeScore(view View, score, threshold float64) float64 {
	ratio := score / threshold
	if ratio < 1 && view.isLogarithmic() {
		return math.Exp(score - threshold)
	}
	return ratio
}
