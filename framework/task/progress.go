package task

import "context"

// A Meter follows one stage of work. It must be safe for concurrent use.
type Meter interface {
	Step()
	Done()
}

// A Display makes the meter for a stage of the given number of steps.
type Display func(stage string, steps int) Meter

type displayKey struct{}

// WithDisplay returns a context whose stages are shown by d, or hidden if d is nil.
func WithDisplay(ctx context.Context, d Display) context.Context {
	return context.WithValue(ctx, displayKey{}, d)
}

// Begin announces a stage.
func Begin(ctx context.Context, stage string, steps int) Meter {
	if d, _ := ctx.Value(displayKey{}).(Display); d != nil {
		return d(stage, steps)
	}
	return hidden{}
}

// Stage is [Map] with a meter. Stages nested in it stay hidden.
func Stage[T any](ctx context.Context, stage string, n int, do func(ctx context.Context, i int) (T, error)) ([]T, error) {
	meter := Begin(ctx, stage, n)
	defer meter.Done()
	return Map(WithDisplay(ctx, nil), n, func(ctx context.Context, i int) (T, error) {
		defer meter.Step()
		return do(ctx, i)
	})
}

type hidden struct{}

func (hidden) Step() {}
func (hidden) Done() {}
