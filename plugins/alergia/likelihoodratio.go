package alergia

import (
	"gonum.org/v1/gonum/mathext"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// LikelihoodRatio tests a whole merge at once: twice the log-likelihood lost is
// compared with the χ² distribution, and the p-value is the score.
var LikelihoodRatio = merge.Method{
	Name:   "likelihood-ratio",
	Help:   "chi-squared test of the whole merge; the highest p-value wins",
	Params: param.Specs{significance(0.01), merge.MinCount(10), merge.Sinks(0), merge.Depth(merge.Unlimited)},
	New: func(p param.Values, tree *pta.Tree) merge.Heuristic {
		return &likelihoodRatio{newPooling(tree), p.Float("significance")}
	},
}

type likelihoodRatio struct {
	pooling
	significance float64
}

func (h *likelihoodRatio) Judge(pair *merge.Pair) merge.Evidence {
	loss, _ := h.cost(pair)
	return merge.Evidence{Score: 2 * loss, Tally: float64(pair.Kinds() - 1)}
}

func (h *likelihoodRatio) Conclude(sum merge.Evidence, _ int) merge.Evidence {
	p := 1.0
	if freedom := sum.Tally; freedom > 0 {
		p = mathext.GammaIncRegComp(freedom/2, sum.Score/2)
	}
	return merge.Evidence{Score: p, Veto: p < h.significance}
}
