package param_test

import (
	"math"
	"testing"

	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/internal/check"
)

var (
	count = param.Int("count", 1, "").Between(1, 10)
	rate  = param.Float("rate", 0.5, "").Tuned(0.5, 1)
	mode  = param.String("mode", "fast", "").OneOf("fast", "exact")
	sizes = param.Int("sizes", 0, "").List(1)
	flag  = param.Bool("flag", false, "")
)

func TestCheckConvertsWithoutLoss(t *testing.T) {
	for _, c := range []struct {
		spec        param.Spec
		given, want any
	}{
		{count, " 7", 7}, {count, 7.0, 7}, {count, int64(7), 7}, {count, "010", 10},
		{rate, 2, 2.0}, {rate, "1e-3", 0.001}, {rate, "AUTO", param.Auto},
		{mode, "Exact", "exact"}, {flag, "Yes", true}, {flag, 0, false},
		{sizes, "[1, 2]", []any{1, 2}}, {sizes, 3, []any{3}}, {sizes, []any{4.0}, []any{4}},
	} {
		check.Equal(t, check.Must(c.spec.Check(c.given)), c.want)
	}
}

func TestCheckRefuses(t *testing.T) {
	for _, c := range []struct {
		spec  param.Spec
		given any
		want  string
	}{
		{count, 2.9, "whole number from 1 to 10"}, {count, "abc", "abc"}, {count, 11, "11"}, {count, "auto", "auto"}, {count, true, "true"},
		{rate, math.NaN(), "NaN"}, {rate, "inf", "inf"}, {rate, []any{1}, "rate"},
		{mode, "exakt", `did you mean "exact"`}, {flag, "maybe", "true or false"}, {sizes, "1,x", "each of sizes"},
	} {
		_, err := c.spec.Check(c.given)
		check.Fails(t, err, c.want)
	}
}

func TestResolve(t *testing.T) {
	specs := param.Specs{count, rate}
	check.Equal(t, check.Must(specs.Resolve(param.Values{"count": "3"})), param.Values{"count": 3, "rate": param.Auto})
	_, err := specs.Resolve(param.Values{"cuont": 3})
	check.Fails(t, err, `did you mean "count"`)
}
