// Drain3 times whole processes of flexgo and Drain3 as they mine the templates of a million raw lines.
// Each log of the data folder is repeated to that length, with its long numbers drawn anew.
//
//	PYTHONPATH=DRAIN3 go run ./bench/drain3 -data DIR -flexgo PATH/flexgo
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/flexgo/flexgo/bench/measure"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/internal/render/table"
)

var (
	data   = flag.String("data", "", "the folder of benchmark data")
	flexgo = flag.String("flexgo", "flexgo", "flexgo's binary")
	python = flag.String("python", "python3", "a Python that can import drain3")
	length = flag.Int("lines", 1_000_000, "the lines of each log")
)

//go:embed mine.py
var drain3Driver string

// flexgoRepeats is how often each of flexgo's runs is timed. Drain3's are timed once.
const flexgoRepeats = 3

func main() {
	log.SetFlags(0)
	flag.Parse()
	samples := measure.Must(filepath.Glob(filepath.Join(*data, "rawlogs", "*.log")))
	if len(samples) == 0 {
		log.Fatal("-data must name the folder that has rawlogs")
	}
	scratch := measure.Must(os.MkdirTemp("", "flexgo-bench-"))
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "long.log")

	listing := table.Table{Columns: []string{"log", "Drain3 s", "flexgo s", "ratio"}}
	for _, sample := range samples {
		measure.Check(os.WriteFile(path, lengthen(measure.Must(os.ReadFile(sample))), 0o600))
		drain3Seconds := measure.Run(*python, "-c", drain3Driver, path).Seconds
		flexgoSeconds := measure.Median(flexgoRepeats, func() float64 {
			return measure.Run(*flexgo, "read", "--templates", "--quiet", path).Seconds
		})
		name := strings.TrimSuffix(filepath.Base(sample), "_2k.log")
		listing.Rows = append(listing.Rows, []any{name, drain3Seconds, flexgoSeconds, drain3Seconds / flexgoSeconds})
	}
	fmt.Print(listing.Markdown())
}

// longNumber matches what is likelier to be an id or a size than a code or a date.
var longNumber = regexp.MustCompile(`\d{9,}`)

// lengthen repeats a log. The last digits of its long numbers are random, so that its lines are no mere copies.
func lengthen(sample []byte) []byte {
	const randomDigits = 3
	sample = append(bytes.TrimSpace(sample), '\n')
	numbers := longNumber.FindAllIndex(sample, -1)
	rng := seed.Rand(1)
	var long []byte
	for range *length / bytes.Count(sample, []byte("\n")) {
		for _, number := range numbers {
			for i := number[1] - randomDigits; i < number[1]; i++ {
				sample[i] = '0' + byte(rng.IntN(10))
			}
		}
		long = append(long, sample...)
	}
	return long
}
