package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/flexgo/flexgo/framework/task"
)

// progressBars returns the display for a terminal, or nil if standard error is none.
func progressBars() task.Display {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return func(stage string, steps int) task.Meter {
		return bar{progressbar.NewOptions(max(steps, 1),
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(80*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)}
	}
}

// A bar that cannot be drawn is no reason to stop the work.
type bar struct{ *progressbar.ProgressBar }

func (b bar) Step() { _ = b.Add(1) }
func (b bar) Done() { _ = b.Finish() }
