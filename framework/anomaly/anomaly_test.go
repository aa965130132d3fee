package anomaly_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/seed"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
	"github.com/flexgo/flexgo/plugins/alergia"
)

// A workload interleaves threads of steps between a beginning and an end. One more thread polls any number of times.
type workload struct{ threads, steps int }

type fault func(thread []string, at int) []string

var faults = map[string]fault{
	"skipped":  func(t []string, at int) []string { return slices.Delete(t, at, at+1) },
	"repeated": func(t []string, at int) []string { return slices.Insert(t, at, t[at]) },
	"swapped":  func(t []string, at int) []string { t[at], t[at+1] = t[at+1], t[at]; return t },
}

func (w workload) sample(n int, spoil fault, rng *rand.Rand) *trace.Set {
	set := trace.Of()
	for range n {
		threads := make([][]string, w.threads)
		for i := range threads {
			for step := range w.steps {
				threads[i] = append(threads[i], fmt.Sprintf("%c%d", 'a'+i, step))
			}
		}
		if victim := rng.IntN(w.threads); spoil != nil {
			threads[victim] = spoil(threads[victim], rng.IntN(w.steps-1))
		}
		threads = append(threads, slices.Repeat([]string{"poll"}, int(2*rng.ExpFloat64())))
		if rng.IntN(10) == 0 {
			threads = append(threads, []string{"lock", "unlock"})
		}
		events := []string{"begin"}
		for len(threads) > 0 {
			if i := rng.IntN(len(threads)); len(threads[i]) == 0 {
				threads = slices.Delete(threads, i, i+1)
			} else {
				events, threads[i] = append(events, threads[i][0]), threads[i][1:]
			}
		}
		set.AddNames(append(events, "end"))
	}
	return set
}

func detectorOf(t *testing.T, set *trace.Set, rate float64) *anomaly.Detector {
	opts := anomaly.Options{FalseAlarms: rate, Options: learn.Options{Members: 5}}
	model := check.Must(anomaly.Learn(t.Context(), set, alergia.Bayes.Learner(), opts))
	return check.Must(modelfile.Decode(check.Must(modelfile.Encode(model)), "d.json")).Machine.(*anomaly.Detector)
}

func flagged(t *testing.T, d *anomaly.Detector, set *trace.Set) (share float64) {
	for _, f := range check.Must(d.Detect(t.Context(), set)) {
		if check.Equal(t, f.Fault != nil, f.Score > 1); f.Fault != nil {
			share += 1 / float64(set.Len())
		}
	}
	return share
}

func TestConcurrentWorkloads(t *testing.T) {
	for i, c := range []struct {
		workload
		traces int
		rate   float64
	}{{workload{1, 6}, 1000, 0.01}, {workload{3, 4}, 5000, 0.001}, {workload{6, 5}, 2000, 0.01}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			rng := seed.Rand(uint64(i))
			d := detectorOf(t, c.sample(c.traces, nil, rng), c.rate)
			alarms := flagged(t, d, c.sample(20_000, nil, rng))
			check.That(t, alarms <= 2*c.rate && d.Supported == c.rate, "%v false alarms, %v supported", alarms, d.Supported)
			for name, spoil := range faults {
				caught := flagged(t, d, c.sample(500, spoil, rng))
				check.That(t, caught > 0.98, "caught %v of %s steps", caught, name)
			}
		})
	}
}

func TestFaultsAmongTheTrainingTraces(t *testing.T) {
	w, rng := workload{3, 4}, seed.Rand(1)
	sets := []*trace.Set{w.sample(3000, nil, rng)}
	for _, name := range []string{"skipped", "repeated", "swapped"} {
		sets = append(sets, w.sample(10, faults[name], rng))
	}
	d := detectorOf(t, trace.Concat(sets...), 0.005)
	planted := slices.DeleteFunc(slices.Clone(d.LeftOut), func(id string) bool { return check.Must(strconv.Atoi(id)) <= 3000 })
	check.That(t, len(planted) >= 25 && len(d.LeftOut) <= len(planted)+2, "left out %v", d.LeftOut)
	for name, spoil := range faults {
		check.That(t, flagged(t, d, w.sample(300, spoil, rng)) > 0.9, "missed %s steps", name)
	}
}

func TestExplanations(t *testing.T) {
	d := detectorOf(t, check.Traces(slices.Repeat([]string{"abcde", "abcdfe"}, 50)...), 0)
	check.Near(t, d.Supported, 1.0/101, 1e-9)
	for word, want := range map[string]*anomaly.Fault{
		"abcdfe": nil,
		"abxcde": {Cause: anomaly.Unknown, Position: 3, Event: "x", Expected: []string{"c"}},
		"abccde": {Cause: anomaly.TooOften, Position: 4, Event: "c", Expected: []string{"d"}, Count: 2, Usual: 1},
		"abde":   {Cause: anomaly.TooSeldom, Position: 3, Event: "c", Expected: []string{"c"}, Usual: 1},
		"acbde":  {Cause: anomaly.OutOfOrder, Position: 2, Event: "c", Expected: []string{"b"}},
		"ab":     {Cause: anomaly.EarlyEnd, Position: 3, Expected: []string{"c"}},
	} {
		check.Equal(t, check.Must(d.Detect(t.Context(), check.Traces(word)))[0].Fault, want)
	}
}

func TestTooFewTraces(t *testing.T) {
	_, err := anomaly.Learn(t.Context(), check.Traces("a", "b"), alergia.Bayes.Learner(), anomaly.Options{})
	check.Fails(t, err, "at least 5 traces")
	check.Equal(t, flagged(t, detectorOf(t, check.Traces("", "", "", "", ""), 0), check.Traces("", "a")), 0.5)
}
