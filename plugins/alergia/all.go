// Package alergia holds the heuristics of the state-merging learner, one a file.
package alergia

import "github.com/flexgo/flexgo/framework/merge"

// All lists the heuristics.
var All = []merge.Method{Bayes, Alergia, Alergia94, AIC, LikelihoodRatio, KTails, EDSM, RPNI}
