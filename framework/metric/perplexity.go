// Package metric measures models against the truth.
package metric

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Normalize turns log-probabilities into shares of their sum.
func Normalize(logProbs []float64) []float64 {
	total := floats.LogSumExp(logProbs)
	shares := make([]float64, len(logProbs))
	for i, l := range logProbs {
		shares[i] = math.Exp(l - total)
	}
	return shares
}

// CrossEntropy returns -Σ p log₂ q in bits, where p is the shares and q is the
// prediction, given in logarithms and normalised over the same traces.
func CrossEntropy(shares, predicted []float64) float64 {
	total := floats.LogSumExp(predicted)
	if math.IsInf(total, -1) {
		return math.Inf(1)
	}
	nats := 0.0
	for i, p := range shares {
		if p > 0 {
			nats += p * (total - predicted[i])
		}
	}
	return nats / math.Ln2
}

// A Perplexity is PAutomaC's score of a prediction, beside the lowest there can be.
type Perplexity struct{ Score, Optimum float64 }

// Excess returns how far the score is above the optimum, in percent.
func (p Perplexity) Excess() float64 { return 100 * (p.Score/p.Optimum - 1) }

// PerplexityOf compares predicted with true log-probabilities of the same traces.
func PerplexityOf(truth, predicted []float64) (Perplexity, error) {
	if len(truth) != len(predicted) {
		return Perplexity{}, fmt.Errorf("there are %d true probabilities for %d traces", len(truth), len(predicted))
	}
	if len(truth) == 0 || math.IsInf(floats.Max(truth), -1) {
		return Perplexity{}, errors.New("no trace has a true probability above zero")
	}
	shares := Normalize(truth)
	return Perplexity{math.Exp2(CrossEntropy(shares, predicted)), math.Exp2(CrossEntropy(shares, truth))}, nil
}

// MeanForZeros replaces each zero prediction by the mean of the others, as
// Łytkowski (2025) does in section 2.3. That rewards a model for failing on rare
// traces, so it is only for comparing with the thesis.
func MeanForZeros(predicted []float64) []float64 {
	isZero := func(l float64) bool { return math.IsInf(l, -1) }
	others := slices.DeleteFunc(slices.Clone(predicted), isZero)
	mean := 0.0
	if len(others) > 0 {
		mean = floats.LogSumExp(others) - math.Log(float64(len(others)))
	}
	filled := slices.Clone(predicted)
	for i, l := range filled {
		if isZero(l) {
			filled[i] = mean
		}
	}
	return filled
}
