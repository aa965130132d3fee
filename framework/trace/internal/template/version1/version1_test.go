package version1_test

import (
	"testing"

	"github.com/flexgo/flexgo/framework/trace/internal/template/version1"
	"github.com/flexgo/flexgo/internal/check"
)

func TestLinesFindTheirTemplates(t *testing.T) {
	// The first release gave each of these lines this template.
	cases := map[string]string{
		"2024-03-01 10:00:01,17 - WARN  [pool 3 of 8] wrote 17 to 10.0.0.1:80": "WARN wrote <*> to <*>",
		"Mar  1 10:00:01 kestrel cron[17]: peer=mail.example.org ids 1 2 3":    "cron[<*> peer=<*> ids <*>",
		"[Fri Mar 01 10:00:01 2024] [error] lost job_17 on Fri Mar 1":          "[error] lost job_<*> on <*>",
		`E0331 08:00:00.123456 1 {"status":503,"msg":"exit code 2"}`:           "E status=503 msg=exit code 2",
		`[01/Mar/2024:10:00:01 +0000] "GET /v1/u/17?page=2 HTTP/1.1" 500 512`:  `"GET /v1/u/<*> <*> 500 <*>`,
		"greeted ann 17":  "greeted <*> <*>",
		"greeted ann7 17": "greeted <*>",
		"17":              "<*>",
	}
	var known []string
	for _, template := range cases {
		known = append(known, template)
	}
	templates := version1.New(known)
	for line, want := range cases {
		check.Equal(t, templates.Event(line), want)
	}
	check.Equal(t, templates.Event(`"GET /v1/u/17 HTTP/1.1" 404 51200`), `"GET /v1/u/<*> <*>" 404 <*>`)
}
