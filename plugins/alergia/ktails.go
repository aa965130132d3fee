package alergia

import (
	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// KTails is the rule of Biermann and Feldman (1972), which ignores frequencies.
var KTails = merge.Method{
	Name:     "k-tails",
	Help:     "merge states that have seen the same continuations of k steps",
	Params:   param.Specs{param.Int("k", 2, "steps to compare; the end of a trace is one").AtLeast(0), merge.MinCount(0), merge.Sinks(0)},
	FirstFit: true,
	New:      func(p param.Values, _ *pta.Tree) merge.Heuristic { return kTails(p.Int("k")) },
}

type kTails int

func (k kTails) Judge(pair *merge.Pair) merge.Evidence {
	if pair.Depth < int(k) {
		for red, blue := range pair.Outcomes() {
			if red == 0 || blue == 0 {
				return merge.Veto()
			}
		}
	}
	return merge.Evidence{}
}
