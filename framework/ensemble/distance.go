package ensemble

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/mds"
)

// leastEntropy stands in for the zero entropy of members that know one trace
// each, which would put them infinitely far apart. It is in bits.
const leastEntropy = 1e-3

// Distance returns Dis(a,b) = 1/Sim(a,b) - 1 (equation 9 of the thesis). It is
// symmetric and zero from a member to itself, but breaks the triangle inequality.
func (h CrossEntropy) Distance(a, b int) float64 {
	return (h.Divergence(a, b) + h.Divergence(b, a)) / max(h[a][a]+h[b][b], leastEntropy)
}

// Similarity returns Sim(a,b), from 0 to 1 (equation 8).
func (h CrossEntropy) Similarity(a, b int) float64 { return 1 / (1 + h.Distance(a, b)) }

// Matrix applies a measure, such as h.Distance, to every pair of members.
func (h CrossEntropy) Matrix(measure func(a, b int) float64) [][]float64 {
	matrix := make([][]float64, len(h))
	for a := range matrix {
		matrix[a] = make([]float64, len(h))
		for b := range matrix[a] {
			matrix[a][b] = measure(a, b)
		}
	}
	return matrix
}

// Scale places points in the plane so that they keep the given distances as well
// as they can, by classical multidimensional scaling. An axis that the distances
// do not need is left at zero.
func Scale(distances [][]float64) [][2]float64 {
	n := len(distances)
	points := make([][2]float64, n)
	if n < 2 {
		return points
	}
	symmetric := mat.NewSymDense(n, nil)
	for a := range n {
		for b := range a {
			symmetric.SetSym(a, b, (distances[a][b]+distances[b][a])/2)
		}
	}
	var coordinates mat.Dense
	axes, eigenvalues := mds.TorgersonScaling(&coordinates, make([]float64, n), symmetric)
	for axis := 0; axis < min(axes, 2) && eigenvalues[axis] > 1e-12*eigenvalues[0]; axis++ {
		column := mat.Col(nil, axis, &coordinates)
		// An eigenvector's sign is arbitrary; this makes it the same everywhere.
		sign := math.Copysign(1, floats.Max(column)+floats.Min(column))
		for i, x := range column {
			points[i][axis] = sign * x
		}
	}
	return points
}
