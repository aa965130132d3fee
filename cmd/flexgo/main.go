// Flexgo learns state machines. Run "flexgo help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/flexgo/flexgo/framework/config"
	"github.com/flexgo/flexgo/framework/report"
)

// The exit statuses.
const (
	failure     = 1
	wrongCall   = 2
	interrupted = 130
)

// A usageError is a wrong call.
type usageError struct{ error }

func main() {
	if len(os.Args) == 3 && os.Args[1] == serveCommand {
		serveBuiltin(os.Args[2])
	}
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := new(app)
	root := a.rootCommand()
	root.SetArgs(args)
	done := make(chan error, 1)
	go func() {
		err := root.ExecuteContext(ctx)
		done <- cmp.Or(err, a.helpErr)
	}()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// Work stops by itself, unless it is blocked on reading.
		select {
		case <-done:
		case <-time.After(400 * time.Millisecond):
		}
	}
	a.close()
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "flexgo: interrupted")
		return interrupted
	}
	if err == nil {
		return 0
	} else if err == errDiffer {
		return failure
	}
	fmt.Fprintln(os.Stderr, "flexgo:", report.PrintableLines(err.Error()))
	_, misused := errors.AsType[usageError](err)
	if _, misconfigured := errors.AsType[config.Error](err); misused || misconfigured {
		return wrongCall
	}
	return failure
}
