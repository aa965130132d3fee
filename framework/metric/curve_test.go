package metric_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/flexgo/flexgo/framework/metric"
	"github.com/flexgo/flexgo/internal/check"
)

func TestACurveByHand(t *testing.T) {
	curve := check.Must(metric.CurveOf([]float64{1, 2, 2, 3}, []bool{false, true, false, true}, []float64{6, 1, 2, 1}))
	check.Equal(t, curve, metric.Curve{
		{Threshold: 3, Precision: 1, Recall: 0.5},
		{Threshold: 2, Precision: 0.5, Recall: 1, FalsePositiveRate: 0.25},
		{Threshold: 1, Precision: 0.2, Recall: 1, FalsePositiveRate: 1},
	})
	check.Equal(t, [2]float64{curve.RecallAt(0.9), curve.RecallAt(0.5)}, [2]float64{0.5, 1})
	check.Near(t, curve.Best().F1(), 2.0/3, 1e-12)
	check.Equal(t, [2]float64{curve.Above(2).Recall, curve.Above(3).F1()}, [2]float64{0.5, 0})
	_, err := metric.CurveOf([]float64{1}, []bool{true}, nil)
	check.Fails(t, err, "positive class, and others")
}

func TestTheAreaIsTheChanceOfWinning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 2, 3}), 1, 8)
		ours, theirs := draw.Draw(t, "positive"), draw.Draw(t, "negative")
		positive, wins := make([]bool, len(ours)+len(theirs)), 0.0
		for i, a := range ours {
			positive[i] = true
			for _, b := range theirs {
				wins += max(min(a-b, 1), -1)/2 + 0.5
			}
		}
		check.Near(t, check.Must(metric.CurveOf(append(ours, theirs...), positive, nil)).Area(), wins/float64(len(ours)*len(theirs)), 1e-12)
	})
}
