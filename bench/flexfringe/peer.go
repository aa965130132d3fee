package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"github.com/flexgo/flexgo/bench/measure"
	"github.com/flexgo/flexgo/framework/trace"
)

// toAbbadingo writes traces as FlexFringe wants them, and returns their number.
func toAbbadingo(to, from string) int {
	// A child's peak memory starts from its parent's size.
	defer debug.FreeOSMemory()
	set := measure.Must(trace.ReadFile(context.Background(), from, trace.Options{}))
	file := measure.Must(os.Create(to))
	w := bufio.NewWriter(file)
	fmt.Fprintln(w, set.Len(), set.Alphabet.Len())
	for _, t := range set.All() {
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprint("1 ", len(t), " ", strings.Join(set.Alphabet.Spell(t), " "))))
	}
	measure.Check(w.Flush())
	measure.Check(file.Close())
	return set.Len()
}

// untilLines times a command until a file has that many lines. FlexFringe's
// predict mode does not exit once it has written them.
func untilLines(path string, lines int, command []string) float64 {
	measure.Check(os.WriteFile(path, nil, 0o600))
	file := measure.Must(os.Open(path))
	defer file.Close()
	cmd, start := exec.Command(command[0], command[1:]...), time.Now()
	measure.Check(cmd.Start())
	for lines > 0 && time.Since(start) < time.Minute {
		time.Sleep(2 * time.Millisecond)
		lines -= bytes.Count(measure.Must(io.ReadAll(file)), []byte("\n"))
	}
	elapsed := time.Since(start)
	_, _ = cmd.Process.Kill(), cmd.Wait()
	if lines > 0 {
		log.Fatalf("%s is incomplete after a minute", path)
	}
	return elapsed.Seconds()
}
