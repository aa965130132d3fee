package trace_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
)

// A logWriter makes logs of one message a session. In a message, {a|b} is one of some texts, {number} a random
// one, {name} a random word, and {title} a few of them.
type logWriter struct {
	t   *testing.T
	rng *rand.Rand
	// layout has the time, the session's number and the message, as for [fmt.Sprintf].
	layout string
}

const (
	plainLayout = "%s INFO [job_%d] %s\n"
	jsonLayout  = `{"time":"%s","session":"job_%d","host":"kestrel",%s}` + "\n"
)

func newLogWriter(t *testing.T, layout string) *logWriter {
	return &logWriter{t: t, rng: rand.New(rand.NewPCG(1, 2)), layout: layout}
}

func (w *logWriter) name() string {
	letters := make([]byte, 7)
	for i := range letters {
		letters[i] = byte('g' + w.rng.IntN(20))
	}
	return string(letters)
}

func (w *logWriter) fill(message string) string {
	before, rest, isOpen := strings.Cut(message, "{")
	if !isOpen {
		return message
	}
	inside, after, _ := strings.Cut(rest, "}")
	choices := strings.Split(inside, "|")
	text := choices[w.rng.IntN(len(choices))]
	switch text {
	case "number":
		text = fmt.Sprint(w.rng.IntN(100_000))
	case "name":
		text = w.name()
	case "title":
		text = w.fill(strings.TrimSpace(strings.Repeat("{name} ", 1+w.rng.IntN(4))))
	}
	return before + text + w.fill(after)
}

// write returns the path of a log that has some messages in turn, each in a number of sessions.
func (w *logWriter) write(sessions int, messages ...string) string {
	var text strings.Builder
	for i := range sessions * len(messages) {
		when := time.Unix(int64(1_700_000_000+i), 0).UTC().Format(time.DateTime)
		fmt.Fprintf(&text, w.layout, when, i, w.fill(messages[i%len(messages)]))
	}
	path := filepath.Join(w.t.TempDir(), "app.log")
	check.Equal(w.t, os.WriteFile(path, []byte(text.String()), 0o666), nil)
	return path
}

func (w *logWriter) read(path string, opts trace.Options) *trace.Set {
	if opts.Like == nil {
		opts.IDPattern = `job_\d+`
	}
	return check.Must(trace.ReadFile(w.t.Context(), path, opts))
}

// newEvent returns the event of a message if a log of the usual ones has none like it, and otherwise the empty text.
func (w *logWriter) newEvent(usual, message string, opts trace.Options) string {
	known := w.read(w.write(300, usual), opts)
	event := w.read(w.write(1, message), trace.Options{Like: known.Reading}).Alphabet.Name(0)
	if _, isKnown := known.Alphabet.Find(event); isKnown {
		return ""
	}
	return event
}

func TestWhatHappenedIsANewEvent(t *testing.T) {
	for _, c := range []struct{ usual, message, want string }{
		{"login {succeeded|resumed}", "login FAILED", "login FAILED"},
		{"the order is {new|paid|packed|sent|lost|back} now", "the order is stolen now", "the order is stolen now"},
		{"charge result {number}", "charge result declined", "charge result declined"},
		{"wrote {number} rows", "wrote E42 rows", "wrote E42 rows"},
		{"GET /api/items/{number} {200|304} {number}ms", "GET /api/items/7 500 3ms", "GET /api/items/<*> 500 <*>ms"},
		{"GET /users/{name}/cart", "GET /users/ann/delete", "GET /users/<*>/delete"},
		{"worker {number} exited with 0", "worker 7 exited with 137", "worker <*> exited with 137"},
		{"exited with {0|1|2|3}", "exited with 137", "exited with 137"},
		{"replicas ready 3/3", "replicas ready 0/3", "replicas ready 0/3"},
		{"state backup-{number}-done", "state backup-7-failed", "state backup-<*>-failed"},
		{"| 200 | {number}ms | GET", "| 500 | 3ms | GET", "500 | <*>ms | GET"},
		{"支付成功,耗时{number}ms", "支付失败,耗时3ms", "支付失败,耗时<*>ms"},
		{"backup \x1b[32mdone\x1b[0m", "backup \x1b[31mfailed\x1b[0m", "backup failed"},
		{"saved the file {title}", "saved the file x FAILED", "saved the file FAILED"},
		{"dialled 10.0.0.{1|2}:80", "dialled nowhere", "dialled nowhere"},
		{"report\n  disk: ok", "report\n  disk: full", "report | disk: full"},
		{"retry\na.Timeout\n\tat a.B(B.java:1)", "retry\na.Crash\n\tat a.B(B.java:1)", "retry | a.Crash"},
	} {
		check.Equal(t, newLogWriter(t, plainLayout).newEvent(c.usual, c.message, trace.Options{}), "INFO "+c.want)
	}
}

func TestANewValueOfAnOpenSlotIsNoNews(t *testing.T) {
	for usual, message := range map[string]string{
		"hello {name}":                             "hello zoe",
		"{name} sent mail to {name}":               "zoe sent mail to user7",
		"lent '{title}' to {name}":                 "lent 'A Tale of 2 Cities' to zoe",
		"search for {title} found {number} hits":   "search for war and peace found 3 hits",
		"took {number} ms for {number} bytes":      "took 1.5 s for 2 GB",
		"handled {number} messages":                "handled 1,234,567 messages",
		"wrote /srv/{name}/{name}.csv":             "wrote /srv/zoe/plan.csv",
		"mail from {name}@example.org":             "mail from zoe@example.net",
		"basket of {1|2|3|4|5} items":              "basket of 6 items",
		"closed ports {number}{|, 443|, 80, 443}.": "closed ports 1, 2, 3, 4, 5.",
		"running as pid 4411":                      "running as pid 5120",
		"retry\na.Timeout\n\tat a.B(B.java:1)":     "retry\na.Timeout\n\tat c.D(D.java:7)\n\tat e.F(F.java:9)",
		`by "{curl/8.5.0|Mozilla/5.0 (X11) A/1}"`:  `by "Mozilla/5.0 (iPhone) Mobile/15E148"`,
	} {
		check.Equal(t, newLogWriter(t, plainLayout).newEvent(usual, message, trace.Options{}), "")
	}
}

func TestTheColumnsBesideAMessage(t *testing.T) {
	for _, c := range []struct{ usual, message, want string }{
		{`"msg":"paid","level":30`, `"msg":"paid","level":50`, "paid level=50"},
		{`"msg":"paid","level":"info"`, `"msg":"paid","level":"INFO"`, ""},
		{`"msg":"paid","outcome":"ok"`, `"msg":"paid","outcome":"declined"`, "paid outcome=declined"},
		{`"msg":"paid"`, `"msg":"paid","error":"late"`, "paid error=late"},
		{`"msg":{"sent"|"paid","card":"valid"}`, `"msg":"paid","card":"stolen"`, "paid card=stolen"},
		{`"msg":"paid","pod":"north"`, `"msg":"paid","pod":"south"`, ""},
	} {
		check.Equal(t, newLogWriter(t, jsonLayout).newEvent(c.usual, c.message, trace.Options{}), c.want)
	}
}

func TestTheUsersRulesOverruleTheEvidence(t *testing.T) {
	w := newLogWriter(t, plainLayout)
	const usual = "paid {number} in region=north by {name}"
	const message = "paid 5 in region=south by ann"
	check.Equal(t, w.newEvent(usual, message, trace.Options{}), "INFO paid <*> in region=south by ann")
	check.Equal(t, w.newEvent(usual, message, trace.Options{DropFields: []string{"Region"}}), "")
	check.Equal(t, w.newEvent(usual, message, trace.Options{Masks: []string{`=(\w+th)`}}), "")
	kept := trace.Options{KeepFields: []string{"by"}, DropFields: []string{"region"}}
	check.Equal(t, w.newEvent(usual, message, kept), "INFO paid <*> in region=<*> by ann")
}

func TestCombinationsOfClosedSlotsAreNoNews(t *testing.T) {
	w := newLogWriter(t, plainLayout)
	const colours = "{red|blue|green|grey|pink|teal|gold|white}"
	known := w.read(w.write(400, "mixed "+colours+" with "+colours+" and "+colours+" today"), trace.Options{})
	check.That(t, known.Alphabet.Len() <= 64, "there are %d events", known.Alphabet.Len())
	like := trace.Options{Like: known.Reading}
	later := w.read(w.write(400, "mixed "+colours+" with "+colours+" and "+colours+" today"), like)
	check.Equal(t, trace.Concat(known, later).Alphabet.Len(), known.Alphabet.Len())
	for _, message := range []string{"mixed mud with red and red today", "mixed red with red and mud today"} {
		event := w.read(w.write(1, message), like).Alphabet.Name(0)
		check.That(t, strings.Contains(event, "mud"), "%q is %q", message, event)
	}
}

func TestTemplatesAreTheStatements(t *testing.T) {
	statements := map[string]string{
		"user {name} logged in from host 10.0.0.{1|2}":          "user <*> logged in from host <*>",
		"user {name} logged out from host 10.0.0.{1|2}":         "user <*> logged out from host <*>",
		"user {name} was locked from host 10.0.0.{1|2}":         "user <*> was locked from host <*>",
		"user {name} signed up from host 10.0.0.{1|2}":          "user <*> signed up from host <*>",
		"user {name} paid from host 10.0.0.{1|2}":               "user <*> paid from host <*>",
		`lent "{title}" to {name}`:                              `lent "<*>" to <*>`,
		"search for {title} found {number} hits":                "search for <*> found <*> hits",
		"peer {10.0.0.1:80|localhost:80} sent {number} bytes":   "peer <*> sent <*> bytes",
		"tunnel ended after {1.5 s|20 ms|1h30m5s}{| (2.5 KB)}!": "tunnel ended after <*>!",
		"cache opened": "cache opened",
		"cache closed": "cache closed",
	}
	// The longer log has enough names for them to be masked while it is being read.
	for _, sessions := range []int{60, 6000} {
		messages := slices.Sorted(maps.Keys(statements))
		path := newLogWriter(t, plainLayout).write(sessions, messages...)
		listing := check.Must(trace.ReadLines(t.Context(), []string{path}, trace.Options{}))
		for line := range listing.Lines() {
			check.Equal(t, line.Template, statements[messages[(line.Line-1)%len(messages)]])
		}
		uses := listing.Templates()
		check.Equal(t, len(uses), len(messages))
		check.Equal(t, uses[0].Entries, sessions)
	}
}

func TestANewTemplateNeverPassesForAKnownOne(t *testing.T) {
	w := newLogWriter(t, plainLayout)
	known := w.read(w.write(50, "connected to 10.0.0.{1|2}"), trace.Options{})
	later := w.read(w.write(50, "connected to {name} {name}"), trace.Options{Like: known.Reading})
	_, isKnown := later.Alphabet.Find(known.Alphabet.Name(0))
	check.Equal(t, isKnown, false)
}

func TestRareEventsAreRecognisedButNotStored(t *testing.T) {
	w := newLogWriter(t, plainLayout)
	messages := slices.Repeat([]string{"mail to {name}@example.org with token={name}", "state is {a|b|c|d|e} now"}, 100)
	messages = append(messages, "patient Quenby has 3 ailments", "patient Quenby has 3 ailments")
	messages = append(messages, "state is Ottoline now")
	set := w.read(w.write(1, messages...), trace.Options{})
	public := set.PublicAlphabet()
	check.Equal(t, public.Sealed(), 2)
	stored := fmt.Sprint(public.Names(), *set.Reading.Templates)
	for _, private := range []string{"Quenby", "Ottoline", "example.org"} {
		check.That(t, !strings.Contains(stored, private), "%s is in %s", private, stored)
	}

	// However often the statement now comes, it has the event that the model knows.
	later := w.read(w.write(30, "patient Quenby has 4 ailments", "state is Ottoline now", "patient Bob has 4 ailments"),
		trace.Options{Like: set.Reading})
	size := trace.Symbol(public.Len())
	check.Equal(t, later.Alphabet.Into(public), []trace.Symbol{size - 2, size - 1, size})
	check.Equal(t, public.Into(set.Alphabet)[size-1], size-1)
	check.Equal(t, trace.Concat(trace.Of([]string{"x"}), later, set).PublicAlphabet().Sealed(), 2)
	check.Equal(t, w.read(w.write(1, messages...), trace.Options{StoresRare: true}).PublicAlphabet().Sealed(), 0)
}

func TestTheValueOfASecretsKeyIsMasked(t *testing.T) {
	w := newLogWriter(t, plainLayout)
	for message, want := range map[string]string{
		"sent db_password=sword!fish to us":        "INFO sent db_password=<*> to us",
		`sent "user":"svc","token":"open sesame".`: `INFO sent "user":"svc","token":"<*>".`,
		"sent password: refused":                   "INFO sent password: refused",
	} {
		check.Equal(t, w.read(w.write(50, message), trace.Options{}).Alphabet.Names(), []string{want})
	}
}

func TestARareWordInPlaceOfTheSeverityIsSealed(t *testing.T) {
	w := newLogWriter(t, "%s [job_%d] %s\n")
	messages := append(slices.Repeat([]string{"INFO: hello there"}, 50), "QUENBY: hello there", "WARN: hello there")
	names := w.read(w.write(1, messages...), trace.Options{}).PublicAlphabet().Names()
	check.That(t, strings.HasPrefix(names[1], "<rare "), "the model has %q", names[1])
	check.Equal(t, names[2], "WARN hello there")
}

func TestIDsThatAreAddressesAreSealed(t *testing.T) {
	public := trace.PublicIDs([]string{"job_7", "lines 1-20", "ann@example.org", "10.0.0.1"})
	check.Equal(t, public[:2], []string{"job_7", "lines 1-20"})
	check.Equal(t, trace.NewAlphabet(public...).Sealed(), 2)
}
