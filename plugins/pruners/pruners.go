// Package pruners holds the ways of picking a few members from a large ensemble.
package pruners

import "github.com/flexgo/flexgo/framework/ensemble"

// All lists the pruners.
var All = []ensemble.Pruner{MaxIMV}
