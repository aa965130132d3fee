package modelfile

import (
	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/trace"
)

// A storedDetector is an [anomaly.Detector] without its ensemble, which is in the document's members.
type storedDetector struct {
	// Thresholds are for order, counts and precedence, in that order.
	Thresholds [3]float64        `json:"thresholds"`
	Asked      float64           `json:"asked"`
	Supported  float64           `json:"supported"`
	LeftOut    []string          `json:"left_out,omitempty"`
	Isolated   []string          `json:"isolated,omitempty"`
	Counts     *storedCounts     `json:"counts"`
	Precedence *storedPrecedence `json:"precedence"`
}

// storedCounts is the stored form of [anomaly.Counts].
type storedCounts struct {
	Weights  []float64       `json:"weights"`
	Profiles []storedProfile `json:"profiles"`
}

// A storedProfile is the stored form of an [anomaly.Profile]. Its events are indices into the alphabet.
type storedProfile struct {
	Events    []int32 `json:"events"`
	Counts    []int32 `json:"counts"`
	Traces    int     `json:"traces"`
	Isolation float64 `json:"isolation,omitempty"`
}

// storedPrecedence is the stored form of [anomaly.Precedence].
type storedPrecedence struct {
	Rules [][]storedRule `json:"rules"`
}

// A storedRule is the stored form of an [anomaly.Rule]. The event that it awaits is an index into the alphabet.
type storedRule struct {
	Awaits   int32   `json:"awaits"`
	Surprise float64 `json:"surprise"`
}

func encodeDetector(detector *anomaly.Detector) *storedDetector {
	return &storedDetector{
		Thresholds: [3]float64{
			detector.Thresholds[anomaly.ViewOrder],
			detector.Thresholds[anomaly.ViewCounts],
			detector.Thresholds[anomaly.ViewPrecedence],
		},
		Asked:      detector.Asked,
		Supported:  detector.Supported,
		LeftOut:    trace.PublicIDs(detector.LeftOut),
		Isolated:   trace.PublicIDs(detector.Isolated),
		Counts:     encodeCounts(detector.Counts),
		Precedence: encodePrecedence(detector.Precedence),
	}
}

// decodeDetector leaves out whatever the file lacks, for [anomaly.Detector.Validate] to report.
func decodeDetector(stored *storedDetector, members *ensemble.Ensemble) *anomaly.Detector {
	if stored == nil {
		return &anomaly.Detector{Ensemble: members}
	}
	return &anomaly.Detector{
		Ensemble: members,
		Thresholds: anomaly.Scores{
			anomaly.ViewOrder:      stored.Thresholds[0],
			anomaly.ViewCounts:     stored.Thresholds[1],
			anomaly.ViewPrecedence: stored.Thresholds[2],
		},
		Asked:      stored.Asked,
		Supported:  stored.Supported,
		LeftOut:    stored.LeftOut,
		Isolated:   stored.Isolated,
		Counts:     decodeCounts(stored.Counts),
		Precedence: decodePrecedence(stored.Precedence),
	}
}

func encodeCounts(counts *anomaly.Counts) *storedCounts {
	if counts == nil {
		return nil
	}
	return &storedCounts{Weights: counts.Weights, Profiles: convertEach(counts.Profiles, encodeProfile)}
}

func decodeCounts(stored *storedCounts) *anomaly.Counts {
	if stored == nil {
		return nil
	}
	return &anomaly.Counts{Weights: stored.Weights, Profiles: convertEach(stored.Profiles, decodeProfile)}
}

func encodeProfile(profile anomaly.Profile) storedProfile {
	return storedProfile{
		Events:    profile.Events,
		Counts:    profile.Counts,
		Traces:    profile.Traces,
		Isolation: profile.Isolation,
	}
}

func decodeProfile(stored storedProfile) anomaly.Profile {
	return anomaly.Profile{
		Events:    stored.Events,
		Counts:    stored.Counts,
		Traces:    stored.Traces,
		Isolation: stored.Isolation,
	}
}

func encodePrecedence(precedence *anomaly.Precedence) *storedPrecedence {
	if precedence == nil {
		return nil
	}
	return &storedPrecedence{Rules: convertEach(precedence.Rules, encodeRules)}
}

func decodePrecedence(stored *storedPrecedence) *anomaly.Precedence {
	if stored == nil {
		return nil
	}
	return &anomaly.Precedence{Rules: convertEach(stored.Rules, decodeRules)}
}

func encodeRules(rules []anomaly.Rule) []storedRule {
	return convertEach(rules, func(rule anomaly.Rule) storedRule {
		return storedRule{Awaits: rule.Awaits, Surprise: rule.Surprise}
	})
}

func decodeRules(stored []storedRule) []anomaly.Rule {
	return convertEach(stored, func(rule storedRule) anomaly.Rule {
		return anomaly.Rule{Awaits: rule.Awaits, Surprise: rule.Surprise}
	})
}

// convertEach converts the items of a list. It keeps nil apart from empty, as JSON keeps null apart from [].
func convertEach[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
