// Hoeffding is Alergia as an outside plugin. It learns the same models as the built-in one, as fast.
package main

import (
	"math"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/plugin"
	"github.com/flexgo/flexgo/framework/pta"
)

type test struct{ width float64 }

func (t test) Judge(pair *merge.Pair) (sum merge.Evidence) {
	n, m := pair.Totals()
	perRed, perBlue := 1/float64(n+pair.Kinds()), 1/float64(m+pair.Kinds())
	bound := t.width * (math.Sqrt(perRed) + math.Sqrt(perBlue))
	for red, blue := range pair.Outcomes() {
		margin := bound - math.Abs(float64(red+1)*perRed-float64(blue+1)*perBlue)
		if margin < 0 {
			return merge.Veto()
		}
		sum.Score += margin
	}
	return sum
}

var method = merge.Method{
	Name:   "hoeffding",
	Help:   "Hoeffding's test on each outcome",
	Params: param.Specs{param.Float("alpha", 0.5, "level of the test").Between(1e-9, 1), merge.MinCount(10)},
	New: func(p param.Values, _ *pta.Tree) merge.Heuristic {
		return test{math.Sqrt(math.Log(2/p.Float("alpha")) / 2)}
	},
}

func main() { plugin.Serve(plugin.Set{Heuristics: []merge.Method{method}}) }
