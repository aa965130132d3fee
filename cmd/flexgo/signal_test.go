package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/flexgo/flexgo/internal/check"
)

// eventually waits for a condition. Its deadline only tells a hang from success.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		check.That(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

// processes returns the parent of every live process.
func processes() map[int]int {
	parents := map[int]int{}
	for line := range strings.Lines(string(check.Must(exec.Command("ps", "-A", "-o", "pid=,ppid=,stat=").Output()))) {
		if fields := strings.Fields(line); fields[2][0] != 'Z' {
			parents[check.Must(strconv.Atoi(fields[0]))] = check.Must(strconv.Atoi(fields[1]))
		}
	}
	return parents
}

func childrenOf(cmd *exec.Cmd) (children []int) {
	for pid, parent := range processes() {
		if parent == cmd.Process.Pid {
			children = append(children, pid)
		}
	}
	return children
}

func awaitEnd(t *testing.T, pids []int) {
	t.Helper()
	for _, pid := range pids {
		eventually(t, "a child has ended", func() bool { _, alive := processes()[pid]; return !alive })
	}
}

// startScript runs a script until it prints its first line.
func startScript(t *testing.T, source string, args ...string) (cmd *exec.Cmd, sockets string) {
	path := check.File(t, "s.star", source)
	cmd = command(filepath.Dir(path), "flexgo", append([]string{"run", path}, args...)...)
	sockets = check.Must(os.MkdirTemp("/tmp", "flexgo-test-"))
	t.Cleanup(func() { _ = os.RemoveAll(sockets) })
	cmd.Env = append(cmd.Env, "TMPDIR="+sockets)
	check.Must(cmd.StdinPipe())
	stdout := check.Must(cmd.StdoutPipe())
	check.Equal(t, cmd.Start(), nil)
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	check.Must(bufio.NewReader(stdout).ReadString('\n'))
	go func() { _, _ = io.Copy(io.Discard, stdout) }()
	return cmd, sockets
}

const warmedUp = `
def spin(_):
    while True:
        pass

def main():
    train = generate.pfa(30, 10).sample(3000)
    ensemble.prune(ensemble.learn(train[:50], heuristic = "alergia"), keep = 2, samples = 5)
    print("both plugins are running")
    `

func TestCtrlCEndsEverything(t *testing.T) {
	for _, work := range []string{"ensemble.learn(train, members = 100000)", "parallel.map(spin, range(4))", `traces.read("-")`} {
		cmd, sockets := startScript(t, warmedUp+work)
		plugins := childrenOf(cmd)
		check.Equal(t, len(plugins), 2)
		for _, dir := range check.Must(os.ReadDir(sockets)) {
			check.Equal(t, check.Must(dir.Info()).Mode(), os.ModeDir|0o700)
		}
		check.Equal(t, cmd.Process.Signal(os.Interrupt), nil)
		exit, _ := errors.AsType[*exec.ExitError](cmd.Wait())
		check.Equal(t, exit.ExitCode(), 130)
		awaitEnd(t, plugins)
		check.Equal(t, len(check.Must(os.ReadDir(sockets))), 0)
	}
}

func TestNoPluginOutlivesAKilledHost(t *testing.T) {
	cmd, _ := startScript(t, warmedUp+"ensemble.learn(train, members = 100000)")
	plugins := childrenOf(cmd)
	check.Equal(t, len(plugins), 2)
	check.Equal(t, cmd.Process.Signal(syscall.SIGKILL), nil)
	_ = cmd.Wait()
	awaitEnd(t, plugins)
}
