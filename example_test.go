package flexgo_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/pta"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/plugins/alergia"
	"github.com/flexgo/flexgo/plugins/lstar"
	"github.com/flexgo/flexgo/plugins/pruners"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Learn an ensemble from traces, prune it, and score a trace.
func Example_ensemble() {
	ctx := context.Background()
	traces := must(automaton.Reber().Mixture().Sample(ctx, automaton.Sampling{Traces: 2000}, seed.Rand(1)))
	model := must(learn.Run(ctx, must(pta.Build(ctx, traces)), alergia.Bayes.Learner(), learn.Options{Members: 10}))
	model = must(model.Prune(ctx, pruners.Balanced, ensemble.Pruning{Keep: 3}))

	logProbs := must(model.Machine.(automaton.Distribution).LogProbs(ctx, trace.Of(strings.Fields("B T X S E"))))
	fmt.Printf("%v states, probability %.1f\n", model.Sizes(), math.Exp(logProbs[0]))
	// Output: [8 8 8] states, probability 0.1
}

// Learn what is normal, and explain a trace that is not.
func Example_detector() {
	ctx := context.Background()
	normal := trace.Of(slices.Repeat([][]string{{"open", "read", "close"}}, 100)...)
	model := must(anomaly.Learn(ctx, normal, alergia.Bayes.Learner(), anomaly.Options{}))

	findings := must(model.Machine.(*anomaly.Detector).Detect(ctx, trace.Of([]string{"open", "close", "read"})))
	fmt.Println(findings[0].Fault)
	// Output: "close" came out of order; expected at position 2: "read"
}

type turnstile struct{ paid bool }

func (t *turnstile) Reset(context.Context) error {
	t.paid = false
	return nil
}

func (t *turnstile) Step(_ context.Context, input string) (string, error) {
	passes := input == "push" && t.paid
	t.paid = input == "coin"
	return fmt.Sprint(passes), nil
}

// Learn a running system by asking it.
func Example_system() {
	target := active.Target{Inputs: trace.NewAlphabet("coin", "push"), Systems: []active.System{new(turnstile)}}
	result := must(active.Run(context.Background(), target, lstar.LSharp, active.Options{}))

	fmt.Println(result.Model.Sizes(), must(result.Model.(*automaton.Mealy).Respond([]string{"coin", "push", "push"})))
	// Output: [2] [false true false]
}
