package alergia

import (
	"math"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// AIC makes the merge that lowers Akaike's information criterion most.
var AIC = merge.Method{
	Name:   "aic",
	Help:   "merge when the parameters saved outweigh the log-likelihood lost",
	Params: param.Specs{merge.MinCount(5), merge.Sinks(0), merge.Depth(merge.Unlimited)},
	New:    func(_ param.Values, tree *pta.Tree) merge.Heuristic { return &aic{newPooling(tree)} },
}

type aic struct{ pooling }

func (h *aic) Judge(pair *merge.Pair) merge.Evidence {
	loss, shared := h.cost(pair)
	return merge.Evidence{Score: 2 * (float64(shared) - loss)}
}

func (*aic) Conclude(sum merge.Evidence, _ int) merge.Evidence {
	return merge.Evidence{Score: sum.Score, Veto: sum.Score < 0}
}

type pooling struct{ nLogN merge.Table }

func newPooling(tree *pta.Tree) pooling {
	return pooling{merge.Tabulate(tree, func(n float64) float64 { return n * math.Log(max(n, 1)) })}
}

// cost returns the log-likelihood that pooling a pair's counts loses, and the
// number of outcomes that both states have.
func (p *pooling) cost(pair *merge.Pair) (loss float64, shared int) {
	gain := func(red, blue int) float64 { return p.nLogN.At(red+blue) - p.nLogN.At(red) - p.nLogN.At(blue) }
	loss = gain(pair.Totals())
	for red, blue := range pair.BlueOutcomes() {
		if red > 0 {
			loss -= gain(red, blue)
			shared++
		}
	}
	return max(loss, 0), shared
}
