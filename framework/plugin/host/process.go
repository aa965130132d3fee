package host

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// grace is how long a plugin gets to leave, and its output to arrive.
const grace = 200 * time.Millisecond

// A process is a running plugin. It stands in for go-plugin's own runner, which
// shares the host's standard input, outlives a killed host, and can hang on exit.
type process struct {
	cmd      *exec.Cmd
	stdout   *os.File
	lifeline io.Closer // the plugin leaves when its standard input ends
	stderr   tail
	exited   chan struct{}
	exit     error
}

func (p *process) Start(context.Context) (err error) {
	if p.lifeline, err = p.cmd.StdinPipe(); err != nil {
		return err
	}
	var childOut *os.File
	if p.stdout, childOut, err = os.Pipe(); err != nil {
		return err
	}
	defer childOut.Close()
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay, p.cmd.SysProcAttr = childOut, &p.stderr, grace, childAttributes()
	p.exited = make(chan struct{})
	started := make(chan error)
	go func() {
		// Linux signals the child when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer close(p.exited)
		err := p.cmd.Start()
		if started <- err; err == nil {
			p.exit = p.cmd.Wait()
			p.killGroup()
			_ = p.stdout.SetReadDeadline(time.Now().Add(grace))
		}
	}()
	return <-started
}

func (p *process) killGroup() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) }

// endsWithin reports whether the process has exited, or does so in time.
func (p *process) endsWithin(d time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(d):
		return false
	}
}

// Kill asks the process to leave, and then makes it.
func (p *process) Kill(context.Context) error {
	if p.ID() != "" {
		_ = p.lifeline.Close()
		if !p.endsWithin(grace) {
			p.killGroup()
			<-p.exited
		}
	}
	return nil
}

func (p *process) Wait(context.Context) error {
	<-p.exited
	return errors.Join(p.exit, p.stdout.Close())
}

func (p *process) ID() string {
	if p.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(p.cmd.Process.Pid)
}

func (p *process) Name() string                  { return p.cmd.Path }
func (p *process) Stdout() io.ReadCloser         { return p.stdout }
func (*process) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }
func (*process) Diagnose(context.Context) string { return "" }

func (*process) PluginToHost(network, address string) (string, string, error) {
	if network != "unix" {
		return "", "", errors.New("it must listen on a Unix socket, which other users cannot reach")
	}
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return p.PluginToHost(network, address)
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

// A Go panic says what happened first, and then goes on at length.
var crash = regexp.MustCompile(`(?m)^(panic|fatal error): `)

func (t *tail) Write(p []byte) (int, error) {
	const kept = 16 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.text = append(t.text, p...); len(t.text) > 2*kept {
		first := len(t.text) - kept
		if at := crash.FindIndex(t.text[:first]); at != nil {
			first = max(at[0]-kept/2, 0)
		}
		t.text = append(t.text[:0], t.text[first:first+kept]...)
	}
	return len(p), nil
}

// take returns the last lines, indented, and forgets them.
func (t *tail) take() string {
	const most = 20
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(string(t.text))
	if t.text = nil; text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	first := max(len(lines)-most, 0)
	if i := slices.IndexFunc(lines[:first], crash.MatchString); i >= 0 {
		first = max(i-most/4, 0)
	}
	return "  | " + strings.Join(lines[first:min(first+most, len(lines))], "\n  | ")
}
