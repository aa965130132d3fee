package merge

import "github.com/flexgo/flexgo/framework/pta"

// A Table holds a function of a count, such as its root or logarithm, so that a
// heuristic need not compute it millions of times.
type Table struct {
	values []float64
	f      func(n float64) float64
}

// Tabulate stores f for the counts that are common in a tree.
func Tabulate(tree *pta.Tree, f func(n float64) float64) Table {
	return tabulate(min(len(tree.Nodes)/4+64, 1<<15), f)
}

func tabulate(size int, f func(n float64) float64) Table {
	values := make([]float64, size)
	for n := range values {
		values[n] = f(float64(n))
	}
	return Table{values, f}
}

// At returns f(n).
func (t *Table) At(n int) float64 {
	if uint(n) < uint(len(t.values)) {
		return t.values[n]
	}
	return t.f(float64(n))
}
