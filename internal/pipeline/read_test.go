package pipeline_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
	"github.com/flexgo/flexgo/internal/config"
	"github.com/flexgo/flexgo/internal/pipeline"
)

func inputOf(t *testing.T, text string) pipeline.Input {
	return pipeline.Input{Paths: []string{check.File(t, "traces.txt", text)}}
}

// read returns the traces of an input, which must be readable.
func read(t *testing.T, p *pipeline.Pipeline, input pipeline.Input, overrides param.Values) *trace.Set {
	set, _, err := p.Read(t.Context(), input, overrides)
	check.Equal(t, err, nil)
	return set
}

func TestOverridesOutrankTheSettingsOfReading(t *testing.T) {
	p, _ := pipelineWith(t, flags{"format": "plain", "separator": ";"})
	input := inputOf(t, "a;b|c\n")

	bySettings := read(t, p, input, nil)
	check.Equal(t, check.Words(bySettings), []string{"ab|c"})
	overridden := read(t, p, input, param.Values{"separator": "|"})
	check.Equal(t, check.Words(overridden), []string{"a;bc"})

	_, _, err := p.Read(t.Context(), input, param.Values{"seperator": "|"})
	check.Fails(t, err, `did you mean "separator"`)
}

func TestAnAutomaticDateOrderIsLeftOpen(t *testing.T) {
	p, _ := pipelineWith(t, nil)
	check.Equal(t, check.Must(p.ReadOptions(nil, nil)).DateOrder, "")
	check.Equal(t, check.Must(p.ReadOptions(nil, param.Values{"date_order": "dmy"})).DateOrder, "dmy")
}

func TestTheReadersWarningsAreNoted(t *testing.T) {
	p, notes := pipelineWith(t, nil)
	input := inputOf(t, "2 2\n1 a\n1 b\n2 a b\n")
	read(t, p, input, nil)
	want := "warning: " + input.Paths[0] + ":1: the header declares 2 traces but the file holds 3; all were read"
	check.Equal(t, *notes, []string{want})
}

func TestEverySettingOfReadingReachesTheOptionsAndComesBack(t *testing.T) {
	p, _ := pipelineWith(t, nil)
	values := map[string]string{"window": "4", "window_step": "2", "date_order": "ymd", "time_unit": "ms"}
	for _, key := range config.Keys.Names() {
		name, isForReading := strings.CutPrefix(key, "read.")
		if !isForReading || name == "store_rare" { // which bears on the model, and not on the traces
			continue
		}
		value := cmp.Or(values[name], "x")
		settings := pipeline.SettingsOf(check.Must(p.ReadOptions(nil, param.Values{name: value})))
		check.Equal(t, fmt.Sprint(settings), fmt.Sprintf(`[format="auto" %s=%q]`, name, value))
	}
}

func TestHeadKeepsTheFirstTracesButCountsAll(t *testing.T) {
	// Each trace fills a batch.
	const length = 1 << 18
	p, _ := pipelineWith(t, flags{"format": "plain"})
	head, summary, err := p.Head(t.Context(), inputOf(t, strings.Repeat(strings.Repeat("a ", length)+"\n", 3)), 2)
	check.Equal(t, err, nil)
	check.Equal(t, head.Len(), 2)
	check.Equal(t, head.Place(1, 0).Line, 2)
	check.Equal(t, summary.Traces, 3)
	check.Equal(t, summary.Events, 3*length)
}
