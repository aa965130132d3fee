package alergia

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// Bayes scores a merge by its posterior odds. With B the multivariate beta
// function and a the Dirichlet prior, the evidence that counts r and b come from
// one distribution is
//
//	log B(r + b + a) + log B(a) - log B(r + a) - log B(b + a)
//
// and a symbol is expected to lead where it has led before.
var Bayes = merge.Method{
	Name: "bayes",
	Help: "Bayesian evidence that two states are one, tuned on held-out traces",
	Params: param.Specs{
		param.Float("prior", 0.3, "Dirichlet pseudo-count of each outcome").AtLeast(1e-9).Tuned(0.001, 0.01, 0.03, 0.1, 0.3, 1, 3),
		merge.Depth(1).Tuned(1, 2, 3, 5),
		param.Float("tolerance", 1.5, "evidence against a pair, in nats, that vetoes a merge").AtLeast(0).Tuned(0.5, 1.5, 4),
		merge.Refine(0).Tuned(0, 8),
	},
	Randomness: 1,
	Shortlist:  8,
	New:        newBayes,
}

// novelty is the prior weight of a target that a symbol has not led to yet, against 1 for each time it has.
const novelty = 0.2

type bayes struct {
	outcome, total, inDegree merge.Table
	tolerance                float64
	gumbel                   *[gumbelQuantiles]float64
}

func newBayes(p param.Values, tree *pta.Tree) merge.Heuristic {
	prior := p.Float("prior")
	return &bayes{
		outcome:   merge.Tabulate(tree, logRising(prior)),
		total:     merge.Tabulate(tree, logRising(prior*float64(tree.Alphabet.Len()+1))),
		inDegree:  merge.Tabulate(tree, func(n float64) float64 { return math.Log(novelty + n) }),
		tolerance: p.Float("tolerance"),
		gumbel:    gumbelTable(),
	}
}

// logRising returns n ↦ log Γ(a+n) - log Γ(a).
func logRising(a float64) func(n float64) float64 {
	base, _ := math.Lgamma(a)
	return func(n float64) float64 {
		l, _ := math.Lgamma(a + n)
		return l - base
	}
}

func (h *bayes) Judge(pair *merge.Pair) merge.Evidence {
	red, blue := pair.Totals()
	evidence := h.total.At(red) + h.total.At(blue) - h.total.At(red+blue)
	for red, blue := range pair.BlueOutcomes() {
		evidence += h.outcome.At(red+blue) - h.outcome.At(red) - h.outcome.At(blue)
	}
	// Deeper pairs are more numerous, so each needs stronger evidence to veto.
	return merge.Evidence{Score: evidence, Veto: evidence < -h.tolerance-float64(pair.Depth)}
}

func (h *bayes) Conclude(sum merge.Evidence, inDegree int) merge.Evidence {
	return merge.Evidence{Score: sum.Score + h.inDegree.At(inDegree)}
}

// Perturb adds Gumbel noise. At randomness 1, taking the best score then draws
// each option in proportion to its posterior.
func (h *bayes) Perturb(score, randomness float64, rng *rand.Rand) float64 {
	return score + randomness*h.gumbel[rng.Uint32()%gumbelQuantiles]
}

func (h *bayes) Urgency(randomness float64, rng *rand.Rand) float64 {
	const spread = 0.8
	return math.Exp(spread * min(randomness, 2) * rng.NormFloat64())
}

const gumbelQuantiles = 4096

var gumbelTable = sync.OnceValue(func() *[gumbelQuantiles]float64 {
	var table [gumbelQuantiles]float64
	for i := range table {
		table[i] = -math.Log(-math.Log((float64(i) + 0.5) / gumbelQuantiles))
	}
	return &table
})
