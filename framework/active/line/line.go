// Package line makes systems of programs and servers that answer each line of input with one line of output.
package line

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"syscall"
	"time"
	"unicode/utf8"
)

// MaxAnswer is the longest line that is read, in bytes.
const MaxAnswer = 64 << 10

// Options say how to talk to a system.
type Options struct {
	// ResetLine, if set, is sent to reset the system, which answers it with any one line. Otherwise a reset starts afresh.
	ResetLine string
	// Greeting is the number of lines that the system sends before it is asked anything.
	Greeting int
	// Timeout bounds the wait for each answer.
	Timeout time.Duration
	// TimeoutOutput and ClosedOutput, if set, stand for no answer in time and for a system that has gone. Otherwise those are errors.
	TimeoutOutput, ClosedOutput string
}

// A link is a live connection to a system.
type link interface {
	io.ReadWriteCloser
	SetDeadline(time.Time) error
}

// A System is an [active.System]. It must be closed.
type System struct {
	opts    Options
	connect func(context.Context) (link, error)

	link        link
	release     func() bool // from the context
	answers     *bufio.Reader
	late        bool // an answer that was given up on may yet come
	resetAnswer string
	gone        bool
	// unanswered counts the inputs on which it has hung up, until it has once given an answer.
	unanswered map[string]int
	answered   bool
}

// Dial returns the system that listens at a TCP address.
func Dial(address string, opts Options) *System {
	return &System{opts: opts, connect: func(ctx context.Context) (link, error) {
		conn, err := (&net.Dialer{Timeout: max(opts.Timeout, startTime)}).DialContext(ctx, "tcp", address)
		if err != nil {
			return nil, err
		}
		// A graceful close holds its port for a minute, and a run makes thousands of connections.
		return conn, conn.(*net.TCPConn).SetLinger(0)
	}}
}

// Reset implements [active.System].
func (s *System) Reset(ctx context.Context) (err error) {
	if s.link != nil && s.opts.ResetLine != "" && !s.gone {
		// A system that has been silent may be stuck, and then only a fresh start helps.
		if err := s.sendReset(ctx, s.opts.Timeout); err == nil || !s.late {
			return err
		}
	}
	s.Close()
	link, err := s.connect(ctx)
	if err != nil {
		return err
	}
	if s.answers == nil {
		s.answers = bufio.NewReaderSize(link, MaxAnswer)
	}
	s.answers.Reset(link)
	s.link, s.late, s.gone = link, false, false
	s.release = context.AfterFunc(ctx, func() { _ = link.SetDeadline(time.Now()) })
	for i := 0; i < s.opts.Greeting && err == nil; i++ {
		err = s.limit(ctx, max(s.opts.Timeout, startTime))
		if err == nil {
			_, err = s.read(ctx)
		}
	}
	// A server may keep its state from one connection to the next.
	if err == nil && s.opts.ResetLine != "" {
		err = s.sendReset(ctx, max(s.opts.Timeout, startTime))
	}
	return err
}

func (s *System) sendReset(ctx context.Context, timeout time.Duration) error {
	answer, err := s.exchange(ctx, s.opts.ResetLine, timeout)
	for err == nil && s.late && answer != s.resetAnswer {
		answer, err = s.read(ctx)
	}
	if err != nil {
		return fmt.Errorf("after the reset line: %w", err)
	}
	s.resetAnswer, s.late = answer, false
	return nil
}

// Step implements [active.System].
func (s *System) Step(ctx context.Context, input string) (string, error) {
	if s.gone {
		return s.opts.ClosedOutput, nil
	}
	output, err := s.exchange(ctx, input, s.opts.Timeout)
	s.answered = s.answered || err == nil
	switch {
	case errors.Is(err, errGone) && s.opts.ClosedOutput != "" && s.isDead(input):
		return "", fmt.Errorf("it hangs up without ever answering%s", s.lastWords())
	case errors.Is(err, errTimeout) && s.opts.TimeoutOutput != "":
		s.late = true
		return s.opts.TimeoutOutput, nil
	case errors.Is(err, errGone) && s.opts.ClosedOutput != "":
		s.gone = true
		return s.opts.ClosedOutput, nil
	}
	return output, err
}

// isDead notes a hang-up, and reports whether there has been nothing else for too long.
func (s *System) isDead(input string) bool {
	const patience = 5
	if s.unanswered == nil {
		s.unanswered = make(map[string]int)
	}
	s.unanswered[input]++
	return !s.answered && s.unanswered[input] > patience
}

func (s *System) lastWords() string {
	if p, ok := s.link.(*program); ok {
		return p.lastWords()
	}
	return ""
}

var (
	errTimeout = errors.New("timeout")
	errGone    = errors.New("the system hung up")
)

// startTime is the least that a system gets to accept a connection, to greet, and for its first reset.
const startTime = 5 * time.Second

func (s *System) limit(ctx context.Context, d time.Duration) error {
	if err := s.link.SetDeadline(time.Now().Add(d)); err != nil {
		return err
	}
	return context.Cause(ctx)
}

func (s *System) exchange(ctx context.Context, input string, timeout time.Duration) (string, error) {
	if s.late {
		_ = s.limit(ctx, time.Millisecond)
		_, _ = io.Copy(io.Discard, s.answers)
	}
	if extra, _ := s.answers.Peek(s.answers.Buffered()); len(extra) > 0 {
		return "", fmt.Errorf("it sent %.80q unasked; it must answer each input with exactly one line, after any --greeting", extra)
	}
	if err := s.limit(ctx, timeout); err != nil {
		return "", err
	}
	if _, err := io.WriteString(s.link, input+"\n"); err != nil {
		return "", s.explain(ctx, err)
	}
	return s.read(ctx)
}

func (s *System) read(ctx context.Context) (string, error) {
	answer, err := s.answers.ReadSlice('\n')
	if err != nil {
		return "", s.explain(ctx, err)
	}
	if answer = bytes.TrimRight(answer, "\r\n"); !utf8.Valid(answer) {
		return strconv.Quote(string(answer)), nil
	}
	return string(answer), nil
}

func (s *System) explain(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, bufio.ErrBufferFull):
		return fmt.Errorf("the answer is longer than the limit of %d KiB", MaxAnswer>>10)
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = fmt.Errorf("%w: no line came within %v; does it flush its output? If silence is an answer, name it with --timeout-output", errTimeout, s.opts.Timeout)
	case err == io.EOF || errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET):
		err = fmt.Errorf("%w; if that is an answer, name it with --closed-output", errGone)
	}
	if (s.opts.TimeoutOutput == "" || !errors.Is(err, errTimeout)) && (s.opts.ClosedOutput == "" || !errors.Is(err, errGone)) {
		return fmt.Errorf("%w%s", err, s.lastWords())
	}
	return err
}

// Close ends the process or the connection.
func (s *System) Close() {
	if s.link != nil {
		s.release()
		_ = s.link.Close() // nothing more is wanted of it
		s.link = nil
	}
}
