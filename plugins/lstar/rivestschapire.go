package lstar

import (
	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/param"
)

// RivestSchapire is what Beam (2014) calls L1*. Its upper rows all differ, so
// its table is always consistent.
var RivestSchapire = active.Learner{
	Name:   "rivest-schapire",
	Help:   "L* in which each counterexample adds one column",
	Params: param.Specs{searchParam("binary")},
	Learn: func(oracle active.Oracle, job active.Job) {
		t := newTable(oracle, job)
		for {
			t.close()
			h := t.hypothesis()
			counterexample, _, found := t.Propose(h)
			if !found {
				return
			}
			_, _, suffix := t.breakpoint(h, func(state int32) word { return t.paths.To(t.states[state]) }, counterexample)
			t.addColumn(suffix)
		}
	},
}
