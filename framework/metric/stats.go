package metric

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

var errTooFew = errors.New("at least two values are needed")

// Quantile interpolates between the sorted values, of which there must be one or more.
func Quantile(values []float64, q float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	whole, part := math.Modf(q * float64(len(sorted)-1))
	i := int(whole)
	if part == 0 || sorted[i] == sorted[i+1] {
		return sorted[i]
	}
	return (1-part)*sorted[i] + part*sorted[i+1]
}

func meanWithError(values []float64) (mean, standardError float64, t distuv.StudentsT) {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	return mean, stat.StdErr(deviation, n), distuv.StudentsT{Sigma: 1, Nu: n - 1}
}

// Interval returns Student's confidence interval for the mean.
func Interval(values []float64, level float64) (low, high float64, err error) {
	if len(values) < 2 {
		return 0, 0, errTooFew
	}
	if !(0 < level && level < 1) {
		return 0, 0, fmt.Errorf("the level must be between 0 and 1, not %v", level)
	}
	mean, standardError, t := meanWithError(values)
	margin := t.Quantile((1+level)/2) * standardError
	return mean - margin, mean + margin, nil
}

// PairedTest returns the mean of a-b, and its statistic and two-sided p-value by Student's t-test.
func PairedTest(a, b []float64) (difference, statistic, p float64, err error) {
	if len(a) != len(b) {
		return 0, 0, 0, fmt.Errorf("%d values cannot be paired with %d", len(a), len(b))
	}
	if len(a) < 2 {
		return 0, 0, 0, errTooFew
	}
	difference, standardError, t := meanWithError(floats.SubTo(make([]float64, len(a)), a, b))
	if difference != 0 {
		statistic = difference / standardError
	}
	return difference, statistic, 2 * t.Survival(math.Abs(statistic)), nil
}
