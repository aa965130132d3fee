package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/flexgo/flexgo/internal/check"
)

// serveMachine is a system to learn, with the quirk that its argument or the variable QUIRK names.
func serveMachine() {
	talk(os.Stdin, os.Stdout, strings.Join(os.Args[1:], "")+os.Getenv("QUIRK"))
	fmt.Fprintln(os.Stderr, "last words")
}

// talk is a lock that opens after "a a b", and stays open.
func talk(in io.Reader, out io.Writer, quirk string) {
	state, steps := 0, 0
	for lines := bufio.NewScanner(in); lines.Scan(); steps++ {
		input, answer := lines.Text(), "locked"
		switch {
		case input == "reset" && quirk == "sticks" && state == 3:
			answer = "ready"
		case input == "reset":
			state, steps, answer = 0, -1, "ready"
		case state == 3 || state == 2 && input == "b":
			state, answer = 3, "open"
		case input == "a":
			state = min(state+1, 2)
		default:
			state = 0
		}
		switch opened := answer == "open"; {
		case input == "reset":
		case quirk == "flaky" && rand.IntN(1000) == 0, quirk == "random" && opened && rand.IntN(2) == 0, quirk == "changed" && !opened:
			answer = "noise"
		case quirk == "counts":
			answer = fmt.Sprint(steps)
		case quirk == "chatty":
			answer += "\nand more"
		case quirk == "hangs" && opened:
			check.Must(0, os.WriteFile("pid", fmt.Append(nil, os.Getpid()), 0o666))
			time.Sleep(time.Hour)
		case quirk == "silent" && opened:
			continue
		case quirk == "quits" && opened:
			return
		}
		fmt.Fprint(out, answer, "\r\n")
	}
}

// listen is "listen QUIRK": it serves the machine on loopback, and sets ADDRESS.
func listen(ts *testscript.TestScript, _ bool, args []string) {
	listener := check.Must(net.Listen("tcp", "127.0.0.1:0"))
	ts.Defer(func() { listener.Close() })
	ts.Setenv("ADDRESS", listener.Addr().String())
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				talk(conn, conn, args[0])
			}()
		}
	}()
}

func TestAKilledProbeResumes(t *testing.T) {
	dir := filepath.Dir(check.File(t, "inputs.txt", "a\nb\nc\n"))
	probe := func(model string) *exec.Cmd {
		return command(dir, "flexgo", "probe", "--exec", "machine", "--inputs", "inputs.txt", "--reset-line", "reset", "--tests", "8000", "--json", "-o", model)
	}
	cost := func(printed string) (symbols int) {
		check.Must(fmt.Sscanf(printed[strings.Index(printed, `"symbols"`):], `"symbols":%d`, &symbols))
		return symbols
	}
	whole, killed := cost(succeed(t, probe("whole.dot"))), probe("resumed.dot")
	check.Equal(t, killed.Start(), nil)
	eventually(t, "there are answers", func() bool {
		info, err := os.Stat(filepath.Join(dir, "resumed.dot.journal"))
		return err == nil && info.Size() > 20_000
	})
	children := childrenOf(killed)
	check.Equal(t, killed.Process.Signal(syscall.SIGKILL), nil)
	_ = killed.Wait()
	awaitEnd(t, children)
	rest := cost(succeed(t, probe("resumed.dot")))
	check.That(t, rest < whole, "the second run took %d symbols of %d", rest, whole)
	succeed(t, command(dir, "cmp", "whole.dot", "resumed.dot"))
}

func TestTheSMTPExample(t *testing.T) {
	dir := t.TempDir()
	succeed(t, exec.Command("go", "build", "-o", dir, "../../examples/smtp/..."))
	server := exec.Command(filepath.Join(dir, "server"))
	printed := bufio.NewReader(check.Must(server.StdoutPipe()))
	check.Equal(t, server.Start(), nil)
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	adapter := "./adapter " + strings.TrimSpace(check.Must(printed.ReadString('\n')))
	inputs := check.Must(filepath.Abs("../../examples/smtp/inputs.txt"))
	summary := succeed(t, command(dir, "flexgo", "probe", "--exec", adapter, "--inputs", inputs, "--reset-line", "reset", "-o", "smtp.dot", "--tests", "500"))
	check.That(t, strings.Contains(summary, "Mealy machine of 5 states"), "got %s", summary)
	check.That(t, strings.Contains(string(check.Must(os.ReadFile(filepath.Join(dir, "smtp.dot")))), `"data/354+250"`), "no mail was sent")
}
