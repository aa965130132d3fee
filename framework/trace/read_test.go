package trace_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/check"
)

func read(t *testing.T, content string, opts trace.Options) (*trace.Set, error) {
	return trace.ReadFile(t.Context(), check.File(t, "in.txt", content), opts)
}

// lines returns each trace with bars between its events.
func lines(set *trace.Set) []string {
	var joined []string
	for _, symbols := range set.All() {
		joined = append(joined, strings.Join(set.Alphabet.Spell(symbols), "|"))
	}
	return joined
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	check.Must(w.Write([]byte(text)))
	check.Must(0, w.Close())
	return packed.String()
}

func wide(text string) string {
	return check.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
}

func TestEverySpellingGivesTheSameTraces(t *testing.T) {
	const clean = "3 2\n1 2 a bb\n1 0\n1 3 bb bb a\n"
	for name, content := range map[string]string{
		"clean":           clean,
		"pautomac":        "3 2\n2 a bb\n0\n3 bb bb a\n",
		"crlf":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr":              strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline": strings.TrimSpace(clean),
		"empty rows":      "\n" + strings.ReplaceAll(clean, "\n", " \n\t\n"),
		"tabs":            strings.ReplaceAll(clean, " ", "\t"),
		"spreadsheet":     "3;2;;;\n1;2;a;\"bb\";\n;;;;\n1;0;;;\n1;3;bb;bb;a\n",
		"commas":          strings.ReplaceAll(clean, " ", ", "),
		"title":           "Training set, June\n\n" + clean,
		"comment":         "# 2 symbols\n" + clean,
		"byte-order mark": "\ufeff" + clean,
		"utf-16":          wide(clean),
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"gzip":            gzipped(clean),
	} {
		t.Run(name, func(t *testing.T) {
			set := check.Must(read(t, content, trace.Options{Warn: func(m string) { t.Error(m) }}))
			check.Equal(t, lines(set), []string{"a|bb", "", "bb|bb|a"})
		})
	}
}

func TestPlainTraces(t *testing.T) {
	for _, c := range []struct {
		content string
		opts    trace.Options
		want    []string
	}{
		{"5 22\n5 22\n22 5 5\n", trace.Options{}, []string{"5|22", "5|22", "22|5|5"}},
		{"5 22\n", trace.Options{}, []string{"5|22"}},
		{"007 7 a:b \"\n\\ <C-v> é\n", trace.Options{}, []string{`007|7|a:b|"`, `\|<C-v>|é`}},
		{"a:b,GET /x,\"x,y\"\n", trace.Options{Separator: ","}, []string{"a:b|GET /x|x,y"}},
		{"2 2\n1 a\n1 b\n", trace.Options{Format: trace.Plain}, []string{"2|2", "1|a", "1|b"}},
		{"1 0\n0 1 a\n", trace.Options{Format: trace.Abbadingo}, []string{"", "a"}},
	} {
		check.Equal(t, lines(check.Must(read(t, c.content, c.opts))), c.want)
	}
}

func TestLabels(t *testing.T) {
	set := check.Must(read(t, "3 2\n1 1 a\n0 2 a b\n1 0\n", trace.Options{}))
	check.Equal(t, set.Labels, []string{"1", "0", "1"})
	check.Equal(t, lines(check.Must(set.Labelled("1"))), []string{"a", ""})
	_, err := set.Labelled("2")
	check.Fails(t, err, `["0" "1"]`)
}

func TestAWrongCountIsOneWarning(t *testing.T) {
	var warnings []string
	opts := trace.Options{Warn: func(message string) { warnings = append(warnings, message) }}
	set := check.Must(read(t, "2 2\n1 a\n1 b\n2 a b\n", opts))
	check.Equal(t, set.Len(), 3)
	check.Equal(t, len(warnings), 1)
	check.That(t, strings.Contains(warnings[0], "declares 2 traces but the file holds 3"), "got %q", warnings)
}

func TestBadFiles(t *testing.T) {
	long := gzipped(strings.Repeat("a b c d\n", 100_000))
	for _, c := range [][2]string{
		{"", "in.txt: the file holds no traces"},
		{" \n\n", "no traces"},
		{"3 2\n1 1 a\n1 3 a b\n1 1 b\n", "in.txt:3: the trace declares length 3 but has length 2"},
		{"2 2\n1 1 a\n1 3 a b\n", "in.txt:3: the trace declares length 3"},
		{"3 2\n1 a\n1 a\nx a\n", `in.txt:4: expected the length of the trace, found "x"`},
		{"a b\n\x00\x01\x02", "in.txt:2: not UTF-8 text"},
		{strings.Repeat("a\n", 2000) + "caf\xe9\n", "in.txt:2001: not UTF-8 text"},
		{strings.Repeat("a\n", 2000) + "\x00a\n", "in.txt:2001: not UTF-8 text"},
		{long[:len(long)-30], "cut off"},
		{"2 1\n1 0\n1 0\n", "both the abbadingo and the pautomac format"},
		{"1 2 a b\n0 1 a\n1 1 b\n1 3 a a a\n0 0\n", "no header"},
		{"a,b,c\nb,c\n", "--separator ,"},
		{"# my traces\na b\n", "comment"},
		{strings.Repeat("a", trace.MaxLine+1), "in.txt:1: the line is longer than the limit"},
	} {
		_, err := read(t, c[0], trace.Options{})
		check.That(t, err != nil, "%.60q was read", c[0])
		check.That(t, strings.Contains(advice.WithFlags(err), c[1]), "%.60q: got %v, not %s", c[0], err, c[1])
	}
	_, err := trace.ReadFile(t.Context(), "nowhere.txt", trace.Options{})
	check.Fails(t, err, "nowhere.txt: no such file")
}

// Reading in batches must find what reading at once finds.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{"2 2\n1 1 a\n0 2 a b\n", "a b\r\nc", "T\n1;1\n1;\"a\"\n", "5 22\n5 22\n"} {
		f.Add(seed, "", "")
	}
	for _, path := range check.Must(filepath.Glob("testdata/*.txtar")) {
		for _, section := range check.Must(txtar.ParseFile(path)).Files {
			if strings.Contains(section.Name, ".log") {
				f.Add(string(section.Data), `r\d`, "1m")
			} else if strings.Contains(section.Name, ".") {
				f.Add(string(section.Data), "", "")
			}
		}
	}
	f.Fuzz(func(t *testing.T, content, pattern, window string) {
		opts := trace.Options{IDPattern: pattern, Window: window}
		whole, wholeErr := readInBatches(t, content, opts, math.MaxInt)
		parts, partsErr := readInBatches(t, content, opts, 2)
		check.Equal(t, partsErr.Error(), wholeErr.Error())
		if wholeErr == io.EOF {
			check.Equal(t, parts, whole)
		}
	})
}

// readInBatches returns each trace with its place, and the error that ended them.
func readInBatches(t *testing.T, content string, opts trace.Options, symbols int) ([]string, error) {
	reader, err := trace.NewReader(strings.NewReader(content), "in", opts)
	if err != nil {
		return nil, err
	}
	var all []string
	for {
		set, err := reader.Read(t.Context(), symbols)
		if err != nil {
			return all, err
		}
		for i, events := range lines(set) {
			all = append(all, fmt.Sprint(set.Place(i, 0), events))
		}
	}
}

func TestLeftOutRowsAreOneWarningForEachReason(t *testing.T) {
	var warnings []string
	opts := trace.Options{Warn: func(message string) { warnings = append(warnings, filepath.Base(message)) }}
	check.Must(read(t, "case,activity\n1,a\n,b\n1,\n,c\n1,d\n", opts))
	check.Equal(t, warnings, []string{
		"in.txt:3: the line has no id; left out 2 such lines",
		"in.txt:4: the line has no event; left out 1 such line",
	})
}

func TestARawLogMayQuoteBytesThatAreNoText(t *testing.T) {
	set := check.Must(read(t, "10:00:00 r1 got \xe9\n", trace.Options{IDPattern: `r\d`}))
	check.Equal(t, lines(set), []string{"got \ufffd"})
}
