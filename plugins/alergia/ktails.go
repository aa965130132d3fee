package alergia

import (
	"encoding/binary"

	"github.com/flexgo/flexgo/framework/merge"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/pta"
)

// KTails is the rule of Biermann and Feldman (1972), which ignores frequencies.
var KTails = merge.Method{
	Name: "k-tails",
	Help: "merge states that have seen the same continuations of k steps",
	Params: param.Specs{
		param.Int("k", 2, "steps to compare; the end of a trace is one").Between(0, 1000),
		merge.MinCount(0),
		merge.Sinks(0),
	},
	FirstFit: true,
	New:      func(p param.Values, _ *pta.Tree) merge.Heuristic { return kTails(p.Int("k")) },
}

type kTails int

func (k kTails) Class(s merge.State) string { return string(appendTails(nil, s, int(k))) }

// Judge has nothing to add: states of one class are the same.
func (kTails) Judge(*merge.Pair) merge.Evidence { return merge.Evidence{} }

// appendTails spells out the tree of continuations, each subtree closed by a zero.
func appendTails(tails []byte, s merge.State, steps int) []byte {
	if steps > 0 {
		for symbol, next := range s.Next() {
			tails = appendTails(binary.AppendUvarint(tails, uint64(symbol-pta.Rejected+1)), next, steps-1)
		}
	}
	return append(tails, 0)
}
