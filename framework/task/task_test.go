package task_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/flexgo/flexgo/framework/task"
	"github.com/flexgo/flexgo/internal/check"
)

func TestNestedLoopsKeepTheBudget(t *testing.T) {
	for _, jobs := range []int{1, 2, 5} {
		var busy, leaves atomic.Int32
		var nest func(ctx context.Context, depth int) error
		nest = func(ctx context.Context, depth int) error {
			if depth > 0 {
				return task.Each(ctx, 4, func(ctx context.Context, _ int) error { return nest(ctx, depth-1) })
			}
			threads, giveBack := task.Lend(ctx)
			defer giveBack()
			defer busy.Add(-int32(threads))
			leaves.Add(1)
			if int(busy.Add(int32(threads))) > jobs {
				return errors.New("too many threads")
			}
			runtime.Gosched()
			return nil
		}
		check.Equal(t, nest(task.WithJobs(t.Context(), jobs), 4), nil)
		check.Equal(t, leaves.Load(), 256)
	}
}

func TestEachUsesEveryThread(t *testing.T) {
	var meeting sync.WaitGroup
	meeting.Add(3)
	squares := check.Must(task.Map(task.WithJobs(t.Context(), 3), 3, func(_ context.Context, i int) (int, error) {
		meeting.Done()
		meeting.Wait()
		return i * i, nil
	}))
	check.Equal(t, squares, []int{0, 1, 4})
}

func TestAnErrorCancelsTheRest(t *testing.T) {
	err := task.Each(task.WithJobs(t.Context(), 2), 1000, func(ctx context.Context, i int) error {
		if i == 1 {
			return errors.New("the cause")
		}
		<-ctx.Done()
		return ctx.Err()
	})
	check.Fails(t, err, "the cause")
}

type counter struct{ atomic.Int32 }

func (c *counter) Step() { c.Add(1) }
func (c *counter) Done() { c.Add(100) }

func TestOnlyTheOuterStageIsShown(t *testing.T) {
	var steps counter
	ctx := task.WithDisplay(t.Context(), func(string, int) task.Meter { return &steps })
	check.Must(task.Stage(ctx, "outer", 3, func(ctx context.Context, _ int) ([]int, error) {
		return task.Stage(ctx, "inner", 5, func(context.Context, int) (int, error) { return 0, nil })
	}))
	check.Equal(t, steps.Load(), 103)
}
