package metric

import "github.com/flexgo/flexgo/framework/trace"

// Accuracy counts verdicts that agree with their labels.
type Accuracy struct{ Correct, Labelled int }

// Add counts the verdicts whose label says accepted or rejected.
func (a *Accuracy) Add(verdicts []bool, labels []string) {
	for i, label := range labels {
		if accepted, known := trace.Verdict(label); known {
			a.Labelled++
			if accepted == verdicts[i] {
				a.Correct++
			}
		}
	}
}

// Share returns the part of the labelled traces that were judged correctly.
func (a Accuracy) Share() float64 { return float64(a.Correct) / float64(a.Labelled) }
