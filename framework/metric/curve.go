package metric

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Point is the outcome of calling every score from Threshold up positive.
type Point struct{ Threshold, Precision, Recall, FalsePositiveRate float64 }

// F1 returns the harmonic mean of precision and recall.
func (p Point) F1() float64 {
	if p.Recall == 0 {
		return 0
	}
	return 2 * p.Precision * p.Recall / (p.Precision + p.Recall)
}

// A Curve has a point for each distinct score, from the highest down. No threshold parts a tie.
type Curve []Point

// CurveOf ranks items by their scores. They weigh the same if weights is nil.
func CurveOf(scores []float64, positive []bool, weights []float64) (Curve, error) {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(scores))
	}
	if len(positive) != len(scores) || len(weights) != len(scores) {
		return nil, fmt.Errorf("there are %d scores, %d labels and %d weights", len(scores), len(positive), len(weights))
	}
	var order []int
	total := map[bool]float64{}
	for i, w := range weights {
		if !(w >= 0) || math.IsInf(w, 1) || math.IsNaN(scores[i]) {
			return nil, errors.New("scores must be numbers, and weights finite and not negative")
		}
		if total[positive[i]] += w; w > 0 {
			order = append(order, i)
		}
	}
	if total[true] == 0 || total[false] == 0 {
		return nil, errors.New("it needs items of the positive class, and others")
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	var curve Curve
	var hits, falseAlarms float64
	for rank, i := range order {
		if positive[i] {
			hits += weights[i]
		} else {
			falseAlarms += weights[i]
		}
		if rank+1 == len(order) || scores[order[rank+1]] != scores[i] {
			curve = append(curve, Point{scores[i], hits / (hits + falseAlarms), min(hits/total[true], 1), min(falseAlarms/total[false], 1)})
		}
	}
	return curve, nil
}

// Best returns the first point of the highest F1.
func (c Curve) Best() Point {
	return slices.MaxFunc(c, func(a, b Point) int { return cmp.Compare(a.F1(), b.F1()) })
}

// Above returns the outcome of calling the scores above a threshold positive.
func (c Curve) Above(threshold float64) Point {
	at := Point{Precision: 1}
	for i := 0; i < len(c) && c[i].Threshold > threshold; i++ {
		at = c[i]
	}
	return at
}

// RecallAt returns the highest recall of any threshold with at least the given precision, or 0.
func (c Curve) RecallAt(precision float64) (recall float64) {
	for _, p := range c {
		if p.Precision >= precision {
			recall = p.Recall
		}
	}
	return recall
}

// Area returns the area under the ROC curve: the chance that a positive item outscores a negative one, a tie counting half.
func (c Curve) Area() (area float64) {
	var last Point
	for _, p := range c {
		area, last = area+(p.FalsePositiveRate-last.FalsePositiveRate)*(p.Recall+last.Recall)/2, p
	}
	return area
}
