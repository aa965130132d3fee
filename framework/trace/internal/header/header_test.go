package header_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flexgo/flexgo/framework/trace/internal/header"
	"github.com/flexgo/flexgo/framework/trace/internal/token"
	"github.com/flexgo/flexgo/internal/check"
)

var variedMessages = []string{"started", "copied some files", "the disk is nearly full", "job done"}

// learn returns the header of a log whose lines have a layout, with a counter for its # and each message for its @.
func learn(layout string, messages []string) header.Header {
	var lines [][]token.Token
	for i := range 40 {
		line := strings.NewReplacer("#", fmt.Sprint(10+i), "@", messages[i%len(messages)]).Replace(layout)
		lines = append(lines, token.Split(nil, line))
	}
	return header.Learn(lines)
}

// describe returns the severity, the words that are kept of the header, and the message, with bars between them.
func describe(h header.Header, line string) string {
	var cut header.Cut
	h.Cut(token.Split(nil, line), &cut)
	var words, message []string
	for _, word := range cut.Words {
		words = append(words, word.Text)
	}
	for _, t := range cut.Message {
		message = append(message, t.Text)
	}
	return cut.Severity + "|" + strings.Join(words, " ") + "|" + strings.Join(message, " ")
}

func TestHeadersAreLearned(t *testing.T) {
	for _, c := range []struct{ layout, line, want string }{
		{"Mar  1 10:00:# kestrel cron[#]: @", "Apr 12 09:00:00 osprey sshd[7]: hello", "|sshd|hello"},
		{"<14>Mar  1 10:00:# kestrel cron: @", "<11>Mar  1 10:00:00 kestrel cron: hello", "ERR|cron|hello"},
		{"2024-03-01 10:00:#,120 - app.db - info - @", "2024-03-01 10:00:00,001 - a.b - Warn - hello", "WARN||hello"},
		{"2024-03-01 10:00:# INFO [pool-# of 8] a.B: @", "2024-03-01 10:00:00 ERROR [main] c.D: hi", "ERROR|c.D|hi"},
		{"I0301 10:00:#.123456 70# main.go:#] @", "E0302 10:00:00.123456 7 db.go:1] hello", "E|db.go|hello"},
		{"03-01 10:00:#.120 22# 22# D Screen: @", "03-01 10:00:00.120 1 1 W Radio: hello", "W|Radio|hello"},
		{"20240301-10:00:#|Core|300#|@", "20240301-10:00:00|Net|3001|hello", "|Net|hello"},
		{"10:00:# web# INFO @", "10:00:00 gateway INFO hello", "INFO||hello"},
		{"10:00:# [OK] @", "10:00:00 [FAILED] hello", "|FAILED|hello"},
		{"10:00:# [#] ann LOG:  @", "10:00:00 [7] ann DETAIL:  hello", "DETAIL||hello"},
		{"10:00:# – INFO – @", "10:00:00 – WARN – hello", "WARN||hello"},
		{"INFO:root:@", "ERROR:app:hello", "ERROR|app|hello"},
		{"10:00:# hall north rack# disk NOTE @", "10:00:00 hall south rack2 cpu CRIT hello", "CRIT||hello"},
	} {
		check.Equal(t, describe(learn(c.layout, variedMessages), c.line), c.want)
	}
}

func TestWhatMayBeAMessageIsNoHeader(t *testing.T) {
	for _, c := range []struct {
		layout   string
		messages []string
		want     string
	}{
		{"10:00:# | 200 | #ms | @", []string{"GET /a", "POST /b"}, "time"},
		{"10:00:# 200 @", variedMessages, "time"},
		{"10:00:# order # @", []string{"paid", "packed"}, "time"},
		{"10:00:#;press;cycle;@;#", []string{"OK"}, "time"},
		{"10:00:# @ = #", []string{"close(3)", "dup(3)"}, "time"},
		{"10:00:# LOG:  statement: @", variedMessages, "time level"},
		{"@ at 10:00:#", []string{"started", "stopped"}, ""},
	} {
		check.Equal(t, learn(c.layout, c.messages).String(), c.want)
	}
}

func TestAHeaderIsReadBackFromItsText(t *testing.T) {
	h := learn("Mar  1 10:00:# kestrel cron[#]: @", variedMessages)
	check.Equal(t, h.String(), "time any label")
	check.Equal(t, check.Must(header.Parse(h.String())), h)
	_, err := header.Parse("time colour")
	check.Fails(t, err, `"colour"`)
}
