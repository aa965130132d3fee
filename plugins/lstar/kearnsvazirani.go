package lstar

import (
	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/param"
)

// KearnsVazirani (1994) asks of each word only the suffixes on one path of a
// tree, where L* asks a whole row. It uses each counterexample until it is one no more.
var KearnsVazirani = active.Learner{
	Name:   "kearns-vazirani",
	Help:   "sort words in a discrimination tree instead of a table",
	Params: param.Specs{searchParam("binary")},
	Learn: func(oracle active.Oracle, job active.Job) {
		s := newSorter(oracle, job)
		for s.sift(false); ; {
			counterexample, answer, found := s.Propose(s.h)
			if !found {
				return
			}
			for s.refutes(counterexample, answer[len(answer)-1]) {
				s.split(counterexample)
				s.sift(false)
			}
		}
	},
}
