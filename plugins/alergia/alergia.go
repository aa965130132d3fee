package alergia

import (
	"math"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// Alergia is the heuristic of Łytkowski (2025). Each outcome's frequencies must
// agree within Hoeffding's bound, and the room to spare is the score.
var Alergia = merge.Method{
	Name: "alergia",
	Help: "Hoeffding test on each outcome; the merge with the widest margins wins",
	Params: param.Specs{
		significance(0.5),
		param.Float("correction", 1, "added to every count that is compared").AtLeast(0),
		merge.MinCount(10),
		merge.Sinks(0),
		merge.Depth(merge.Unlimited),
	},
	New: func(p param.Values, _ *pta.Tree) merge.Heuristic {
		return newHoeffding(p.Float("significance"), p.Float("correction"))
	},
}

func significance(level float64) param.Spec {
	return param.Float("significance", level, "level of the test; lower merges more").Between(1e-300, 1)
}

type hoeffding struct{ width, correction float64 }

func newHoeffding(significance, correction float64) hoeffding {
	return hoeffding{math.Sqrt(math.Log(2/significance) / 2), correction}
}

func (h hoeffding) Judge(pair *merge.Pair) merge.Evidence {
	redVisits, blueVisits := pair.Totals()
	added := h.correction * float64(pair.Kinds())
	perRed, perBlue := 1/(float64(redVisits)+added), 1/(float64(blueVisits)+added)
	bound := h.width * (math.Sqrt(perRed) + math.Sqrt(perBlue))

	var sum merge.Evidence
	for red, blue := range pair.Outcomes() {
		margin := bound - math.Abs((float64(red)+h.correction)*perRed-(float64(blue)+h.correction)*perBlue)
		if margin < 0 {
			return merge.Veto()
		}
		sum.Score += margin
	}
	return sum
}
