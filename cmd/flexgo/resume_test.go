package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/internal/check"
)

// The task has no parallel loop of its own, so it never lends its thread, and a kill finds at most two under way.
const sweep = `
def trial(i):
    print("ran")
    return {"task": i, "symbols": generate.reber().sample(4000).symbols}

def main():
    report.table("results", parallel.map(trial, range(400)))
`

func TestKilledRunsLoseNoFinishedTask(t *testing.T) {
	dir, rng := filepath.Dir(check.File(t, "s.star", sweep)), seed.Rand(1)
	run := func(out string) *exec.Cmd {
		return command(dir, "flexgo", "run", "s.star", "--jobs", "2", "--out", out)
	}
	const kills = 10
	started := 0
	for round := range kills + 1 {
		log := check.Must(os.Create(filepath.Join(dir, "log")))
		count := func() int { return strings.Count(string(check.Must(os.ReadFile(log.Name()))), "ran") }
		cmd, enough := run("killed"), 1+rng.IntN(20)
		cmd.Stderr = log
		if check.Equal(t, cmd.Start(), nil); round < kills {
			eventually(t, "tasks have run", func() bool { return count() >= min(enough, 400-started) })
			_ = cmd.Process.Signal(syscall.SIGKILL)
		}
		err := cmd.Wait()
		check.That(t, round < kills || err == nil, "the last run failed: %v", err)
		started += count()
		check.Equal(t, log.Close(), nil)
	}
	check.That(t, started <= 400+2*kills, "%d tasks were started", started)
	succeed(t, run("whole"))
	succeed(t, command(dir, "cmp", "whole/results.csv", "killed/results.csv"))
}

func TestOneRunToAFolder(t *testing.T) {
	out := t.TempDir()
	first, _ := startScript(t, "def main():\n    print(1)\n    traces.read('-')", "--out", out)
	printed, _ := command(first.Dir, "flexgo", "run", "s.star", "--out", out).CombinedOutput()
	check.That(t, strings.Contains(string(printed), "in use by another run"), "got %s", printed)
}
