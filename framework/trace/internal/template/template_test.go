package template_test

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/template"
	"github.com/flexgo/flexgo/internal/check"
)

// mine returns the event of each line, which is a trace of its own, and what was learned.
func mine(lines []string, known *template.Catalogue) ([]string, *template.Catalogue) {
	rules := new(template.Rules)
	parser := template.NewParser(rules, nil)
	log := template.Log{Size: len(lines)}
	numbers := make(map[string]int32)
	var values []string
	for i, line := range lines {
		parsed := parser.Parse(line, nil)
		if _, isKnown := numbers[parsed.Shape]; !isKnown {
			numbers[parsed.Shape] = int32(len(log.Shapes))
			log.Shapes = append(log.Shapes, parsed.Shape)
		}
		log.Rows = append(log.Rows, template.Row{Number: int32(i), Shape: numbers[parsed.Shape], Trace: int32(i)})
		values = append(values, string(parsed.Values))
	}
	log.Values = func(number int32) string { return values[number] }
	result := check.Must(template.Mine(context.Background(), log, template.Options{Known: known, Rules: rules}))
	var events []string
	for _, event := range result.EventOf {
		events = append(events, result.Events[event].Name)
	}
	return events, result.Catalogue
}

// checkRecognised fails unless the lines get the same events from their own catalogue.
func checkRecognised(t check.T, lines []string) {
	events, catalogue := mine(lines, nil)
	check.Equal(t, catalogue.Check(), nil)
	again, _ := mine(lines, catalogue)
	for i, line := range lines {
		check.That(t, again[i] == events[i], "%q was %q, and is now %q", line, events[i], again[i])
	}
}

func TestEveryLineGetsItsEventAgain(t *testing.T) {
	pieces := strings.Fields(`got got got to to ann bob cy dee eve fay gus FAILED 0 0 1 200 1.5ms job_7 /a/b /a/7 ` +
		`a@b.org " " ( ) = , : < * > 支`)
	piece := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(pieces).Draw(t, "piece") + rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "gap")
	})
	rapid.Check(t, func(t *rapid.T) {
		frames := rapid.SliceOfN(rapid.SliceOfN(piece, 1, 6), 1, 4).Draw(t, "frames")
		var lines []string
		for range rapid.IntRange(1, 120).Draw(t, "lines") {
			frame := rapid.SampledFrom(frames).Draw(t, "frame")
			at := rapid.IntRange(0, len(frame)).Draw(t, "at")
			value := strings.Join(rapid.SliceOfN(piece, 0, 3).Draw(t, "value"), "")
			lines = append(lines, strings.Join(frame[:at], "")+value+strings.Join(frame[at:], ""))
		}
		checkRecognised(t, lines)
	})
}

func FuzzEveryLineGetsItsEventAgain(f *testing.F) {
	f.Add("user=a ok\nuser=b ok\nuser=c ok\nuser=d ok\nuser=e f ok\n[ 1\n[ 1\n[ 1 2")
	f.Fuzz(func(t *testing.T, text string) {
		checkRecognised(t, strings.Split(strings.ToValidUTF8(text, "?"), "\n"))
	})
}

func FuzzRememberingLinesChangesNothing(f *testing.F) {
	f.Add("<14>10:00:01 a: dup2(3) /v1/7 took 10 ms", "<11>10:00:02 a: dup3(4) /v2/8 took 25 ms")
	f.Add("10:00:01 dup2(3) /v1/7 0x10", "10:00:02 dup3(4) /v2/8 1x10")
	h := check.Must(header.Parse("level time label"))
	f.Fuzz(func(t *testing.T, first, second string) {
		used := template.NewParser(new(template.Rules), h)
		used.Parse(first, nil)
		for _, line := range []string{second, first, strings.NewReplacer("1", "2", "2", "3").Replace(first)} {
			check.Equal(t, used.Parse(line, nil), template.NewParser(new(template.Rules), h).Parse(line, nil))
		}
	})
}

func TestContrast(t *testing.T) {
	contraster := template.NewContraster([]string{
		"INFO login succeeded", "INFO login resumed", "INFO user <*> paid by card", "INFO wrote <*> rows",
		"GET ‹/a|/b› 200", template.Seal("INFO login secret"),
	})
	for event, want := range map[string]string{
		"INFO login FAILED":          "FAILED: succeeded, resumed",
		"INFO user bob paid by gold": "gold: card",
		"INFO wrote no rows":         "no: <*>",
		"ERROR wrote <*> rows":       "ERROR: INFO",
		"GET /c 200":                 "/c: /a, /b",
		"INFO the disk is full":      ": ",
	} {
		text, usual := contraster.Contrast(event)
		check.Equal(t, text+": "+strings.Join(usual, ", "), want)
	}
}

func TestADamagedCatalogueIsRefused(t *testing.T) {
	lacksSlot := template.Catalogue{Templates: []template.Template{{Text: "got <*>", Pattern: "got <*>"}}}
	check.Fails(t, lacksSlot.Check(), "does not have the slots")
	lacksSlot.Templates[0].Slots = []template.Slot{{Detail: -1}}
	check.Fails(t, lacksSlot.Check(), "unknown detail")
}
