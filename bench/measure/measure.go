// Package measure times whole processes for the benchmarks. Any failure ends the program.
package measure

import (
	"bytes"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A Cost is what running a command took, and what it printed.
type Cost struct {
	Seconds   float64
	Megabytes float64 // the largest peak of the process and any of its children
	Output    []byte
}

// Run runs a command to its end.
func Run(command ...string) Cost {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &stderr
	start := time.Now()
	output, err := cmd.Output()
	elapsed := time.Since(start)
	if err != nil {
		log.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "linux" {
		peak *= 1024
	}
	return Cost{elapsed.Seconds(), peak / 1e6, output}
}

// Median measures an odd number of times.
func Median(times int, once func() float64) float64 {
	values := make([]float64, times)
	for i := range values {
		values[i] = once()
	}
	slices.Sort(values)
	return values[times/2]
}

// Check ends the program if there is an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Must is [Check] for functions with a result.
func Must[T any](result T, err error) T {
	Check(err)
	return result
}
