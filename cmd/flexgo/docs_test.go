package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flexgo/flexgo/internal/check"
)

var (
	fence = regexp.MustCompile("(?ms)^```(\\w+)(?: title=\"(.*?)\")?\n(.*?)^```")
	link  = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// In each page, a block with a title is a file, and a console block is run. What
// it shows after a command must be printed, with "..." standing for anything.
func TestTheDocsExamplesRun(t *testing.T) {
	installDraw()
	for _, page := range append(check.Must(filepath.Glob("../../docs/*.md")), "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, dir := string(check.Must(os.ReadFile(page))), t.TempDir()
			check.Equal(t, os.CopyFS(dir, os.DirFS("../../examples/logs")), nil)
			for _, target := range link.FindAllStringSubmatch(text, -1) {
				_, err := os.Stat(filepath.Join(filepath.Dir(page), target[1]))
				check.Equal(t, err, nil)
			}
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				if language, title, body := block[1], block[2], block[3]; title != "" {
					check.Equal(t, os.WriteFile(filepath.Join(dir, title), []byte(body), 0o755), nil)
				} else if language == "console" {
					runConsole(t, dir, body)
				}
			}
		})
	}
}

func runConsole(t *testing.T, dir, block string) {
	for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
		line, shown, _ := strings.Cut(step, "\n")
		printed := succeed(t, command(dir, "sh", "-c", "exec 2>&1; "+line))
		parts := slices.Collect(func(yield func(string) bool) {
			for part := range strings.SplitSeq(shown, "...") {
				yield(strings.Join(strings.Fields(regexp.QuoteMeta(part)), `\s+`))
			}
		})
		check.That(t, regexp.MustCompile("(?s)"+strings.Join(parts, ".*")).MatchString(printed), "$ %s\nprinted\n%s\nbut the page shows\n%s", line, printed, shown)
	}
}
