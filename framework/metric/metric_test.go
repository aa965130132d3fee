package metric_test

import (
	"math"
	"testing"

	"github.com/flexgo/flexgo/framework/metric"
	"github.com/flexgo/flexgo/internal/check"
)

func logs(values ...float64) []float64 {
	for i, v := range values {
		values[i] = math.Log(v)
	}
	return values
}

func TestPerplexityByHand(t *testing.T) {
	// Normalised, the truth is 1/2, 1/4, 1/4 and the prediction 1/4, 1/4, 1/2.
	p := check.Must(metric.PerplexityOf(logs(0.2, 0.1, 0.1), logs(0.01, 0.01, 0.02)))
	check.Near(t, p.Optimum, math.Pow(2, 1.5), 1e-12)
	check.Near(t, p.Score, math.Pow(2, 1.75), 1e-12)
	check.Near(t, p.Excess(), 100*(math.Pow(2, 0.25)-1), 1e-10)

	for _, predicted := range [][]float64{logs(1, 0), logs(0, 0)} {
		check.Equal(t, check.Must(metric.PerplexityOf(logs(0.5, 0.5), predicted)).Score, math.Inf(1))
	}
	check.Near(t, check.Must(metric.PerplexityOf(logs(1, 0), logs(1, 0))).Score, 1, 0)
	_, err := metric.PerplexityOf(logs(1), logs(1, 1))
	check.Fails(t, err, "1 true probabilities for 2 traces")
}

func TestMeanForZeros(t *testing.T) {
	check.Near(t, math.Exp(metric.MeanForZeros(logs(0.1, 0, 0.3))[1]), 0.2, 1e-15)
}

func TestReadSolution(t *testing.T) {
	for _, content := range []string{"2\r\n0.25\r\n7.5e-1\r\n", "0.25\n0.75", "\ufeffprobability\n\n2\n0,25\n\"0,75\"\n"} {
		check.Equal(t, check.Must(metric.ReadSolution(check.File(t, "s.txt", content))), logs(0.25, 0.75))
	}
	for content, want := range map[string]string{"": "no probabilities", "3\n0.5\n": "declares 3", "2\n0.5\n-1\n": "s.txt:3", "2\n0.5\nNaN\n": "s.txt:3"} {
		_, err := metric.ReadSolution(check.File(t, "s.txt", content))
		check.Fails(t, err, want)
	}
}

func TestStatisticsAgainstTables(t *testing.T) {
	// The mean is 3, the standard error √(2.5/5), and t(0.975, 4) = 2.776445.
	values := []float64{5, 1, 4, 2, 3}
	low, high, _ := metric.Interval(values, 0.95)
	check.Near(t, low, 3-2.776445*math.Sqrt(0.5), 1e-5)
	check.Near(t, high, 3+2.776445*math.Sqrt(0.5), 1e-5)
	check.Equal(t, metric.Quantile(values, 0.625), 3.5)

	// With two degrees of freedom, p = 1 - t/√(2+t²).
	difference, statistic, p, _ := metric.PairedTest([]float64{2, 4, 6}, []float64{1, 2, 3})
	check.Near(t, difference, 2, 1e-12)
	check.Near(t, statistic, math.Sqrt(12), 1e-12)
	check.Near(t, p, 1-math.Sqrt(12.0/14), 1e-9)
	_, _, p, _ = metric.PairedTest(values, values)
	check.Equal(t, p, 1)
}

func FuzzSolution(f *testing.F) {
	f.Add("Title\n2\n0,5\n\"1e-3\";\n")
	f.Fuzz(func(t *testing.T, text string) {
		logProbs, _ := metric.ReadSolution(check.File(t, "solution", text))
		for _, l := range logProbs {
			check.That(t, l <= 0, "%v is no log-probability", l)
		}
	})
}
