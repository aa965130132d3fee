// Package task shares a fixed number of threads among nested parallel loops,
// and carries their progress to whoever displays it.
//
// The budget travels in a [context.Context]. Without one, loops share a thread
// for each processor.
package task

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// A pool holds a token for each idle thread. The goroutine that made the pool
// holds one from the start.
type pool chan struct{}

type poolKey struct{}

func newPool(jobs int) pool {
	p := make(pool, jobs)
	for range jobs - 1 {
		p <- struct{}{}
	}
	return p
}

// WithJobs returns a context under which at most jobs threads are busy. Use it
// from one goroutine, and branch out through [Each].
func WithJobs(ctx context.Context, jobs int) context.Context {
	return context.WithValue(ctx, poolKey{}, newPool(max(jobs, 1)))
}

func poolOf(ctx context.Context) (context.Context, pool) {
	if ctx.Value(poolKey{}) == nil {
		ctx = WithJobs(ctx, runtime.GOMAXPROCS(0))
	}
	return ctx, ctx.Value(poolKey{}).(pool)
}

func (p pool) tryTake() bool {
	select {
	case <-p:
		return true
	default:
		return false
	}
}

// Each calls do for every index below n, on the calling goroutine and on as
// many others as the budget spares. The first error cancels the rest and is
// returned. Loops may nest, because none waits for a thread in order to start.
func Each(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	ctx, idle := poolOf(ctx)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	var next atomic.Int64
	var helpers sync.WaitGroup
	var work func()
	work = func() {
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if i+1 < n && idle.tryTake() {
				helpers.Go(func() {
					work()
					idle <- struct{}{}
				})
			}
			if err := do(ctx, i); err != nil {
				cancel(err)
			}
		}
	}
	work()

	// While this goroutine only waits, loops nested in the helpers can use its thread.
	idle <- struct{}{}
	helpers.Wait()
	<-idle
	return context.Cause(ctx)
}

// Map is [Each] for functions that have a result.
func Map[T any](ctx context.Context, n int, do func(ctx context.Context, i int) (T, error)) ([]T, error) {
	results := make([]T, n)
	err := Each(ctx, n, func(ctx context.Context, i int) (err error) {
		results[i], err = do(ctx, i)
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Lend reserves threads for another process to use while the caller waits for
// it: the caller's own and every idle one.
func Lend(ctx context.Context) (threads int, giveBack func()) {
	_, idle := poolOf(ctx)
	taken := 0
	for idle.tryTake() {
		taken++
	}
	return taken + 1, func() {
		for range taken {
			idle <- struct{}{}
		}
	}
}

// IfIdle starts do on an idle thread, if there is one, and returns the function
// that waits for it. It suits work that would otherwise be done on first use.
func IfIdle(ctx context.Context, do func()) (wait func()) {
	_, idle := poolOf(ctx)
	var done sync.WaitGroup
	if idle.tryTake() {
		done.Go(func() {
			do()
			idle <- struct{}{}
		})
	}
	return done.Wait
}
