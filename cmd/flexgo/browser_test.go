//go:build browser

package main

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/flexgo/flexgo/internal/check"
)

const pages = `
LOGS = param("logs", "")

def main():
    odd = ["<script>alert(1)</script>", '"', "\\N", "</svg>", "two words"]
    models.show(merge.learn([odd]), "odd.html")
    models.show(generate.mealy(100, 3, 2), "mealy.html")
    models.show(models.regex("(ab)*"), "dfa.html")
    detector = anomaly.learn(traces.read(LOGS + "/normal.log", id_pattern = r"order_\d+"))
    models.show(detector, "detector.html", traces = traces.read(LOGS + "/today.log", like = detector))
    report.model("reber", generate.reber())
    report.table("odd", [{"symbol": symbol} for symbol in odd])
`

// open fails the test if the page, while it lasts, has an error, breaks its policy or asks for anything.
func open(t *testing.T, browser *rod.Browser, path string) *rod.Page {
	page := browser.MustPage().Timeout(time.Minute)
	var mu sync.Mutex
	var faults []string
	fault := func(what string) { mu.Lock(); defer mu.Unlock(); faults = append(faults, what) }
	go page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) { fault(e.ExceptionDetails.Exception.Description) },
		func(e *proto.LogEntryAdded) { fault(e.Entry.Text) },
		func(e *proto.PageJavascriptDialogOpening) { fault("a symbol ran as a script") },
		func(e *proto.NetworkRequestWillBeSent) {
			if e.Request.URL != "file://"+path && !strings.HasPrefix(e.Request.URL, "data:") {
				fault("it asked for " + e.Request.URL)
			}
		},
	)()
	t.Cleanup(func() { mu.Lock(); defer mu.Unlock(); check.Equal(t, faults, nil) })
	return page.MustNavigate("file://" + path).MustWaitLoad()
}

// This needs Chromium, so only .ci/run asks for it.
func TestPagesInABrowser(t *testing.T) {
	installDraw()
	dir := filepath.Dir(check.File(t, "pages.star", pages))
	succeed(t, command(dir, "flexgo", "run", "pages.star", "--out", ".", "--set", "logs="+check.Must(filepath.Abs("../../examples/logs"))))
	chromium := launcher.New().Bin(check.Must(exec.LookPath("chromium"))).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-quic").Set("disable-component-update")
	defer chromium.Cleanup()
	browser := rod.New().ControlURL(chromium.MustLaunch()).MustConnect()
	defer browser.MustClose()
	visit := func(name string) *rod.Page { return open(t, browser, filepath.Join(dir, name)) }
	shows := func(page *rod.Page, selector, want string) {
		t.Helper()
		text := strings.Join(strings.Fields(page.MustElement(selector).MustText()), " ")
		check.That(t, strings.Contains(text, want), "%s shows %q, not %q", selector, text, want)
	}

	reber := visit("report-model-1.html")
	reber.MustElement("#trace").MustInput("B T X S E")
	shows(reber, "#steps", "3 s2 X 40%")
	shows(reber, "#verdict", "0.100") // 1 × 0.5 × 0.4 × 0.5 × 1
	check.Equal(t, len(reber.MustElements(".edge.visited")), 5)
	reber.MustElement("#s5").MustHover()
	shows(reber, "#access", "B P V")
	shows(reber, "#transitions", "P s4 5 50%")
	box := func() (x, width float64) {
		v := reber.MustEval(`() => { const b = document.querySelector("svg").viewBox.baseVal; return [b.x, b.width] }`).Arr()
		return v[0].Num(), v[1].Num()
	}
	_, whole := box()
	reber.Mouse.MustScroll(0, -200)
	eventually(t, "the picture has zoomed", func() bool { _, width := box(); return width < whole })
	before, _ := box()
	reber.Mouse.MustDown("left").MustMoveTo(100, 100).MustUp("left")
	after, _ := box()
	check.That(t, math.Abs(after-before) > 1, "dragging moved nothing")

	odd := visit("odd.html")
	odd.MustElement("#trace").MustInput(`<script>alert(1)</script> " \N </svg> two words`)
	shows(odd, "#verdict", "probability is 1.00")
	shows(odd, "#canvas", "</svg>")

	detector := visit("detector.html")
	detector.MustElement("[data-fault]").MustClick()
	shows(detector, "tr.failed", "4 s")
	check.Equal(t, len(detector.MustElements(".node.failed")), 1)

	dfa := visit("dfa.html")
	dfa.MustElement("#trace").MustInput("a b")
	shows(dfa, "#verdict", "Accepted")
	mealy := visit("mealy.html")
	mealy.MustElement("#next button").MustClick()
	shows(mealy, "#steps", "output 1 s0 0")
	shows(visit("report.html"), "table", "<script>alert(1)</script>")
}
