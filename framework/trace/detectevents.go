package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/rawlog"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/sequence"
	"github.com/flexgo/flexgo/framework/trace/internal/table"
	"github.com/flexgo/flexgo/framework/trace/internal/table/access"
	"github.com/flexgo/flexgo/framework/trace/internal/table/delimited"
	"github.com/flexgo/flexgo/framework/trace/internal/table/jsonl"
	"github.com/flexgo/flexgo/framework/trace/internal/table/logfmt"
	"github.com/flexgo/flexgo/framework/trace/internal/table/otel"
	"github.com/flexgo/flexgo/framework/trace/internal/xes"
)

// forTable returns what is known of a table, whose format has the given usual roles.
func (o Options) forTable(usual record.Roles) table.Options {
	opts := table.Options{Given: o.roles(), Grouping: o.grouping(), Spelling: o.spelling(), Version1: o.Version1}
	if o.Like != nil {
		opts.Usual = append(opts.Usual, o.Like.roles())
	}
	opts.Usual = append(opts.Usual, usual)
	return opts
}

func tablePlan(format Format, usual record.Roles, open func(*lines.Scanner, record.Omit) record.Source) *plan {
	records := func(scanner *lines.Scanner, omit record.Omit) (record.Source, error) { return open(scanner, omit), nil }
	return &plan{format: format, usual: usual, records: records}
}

// isLayout reports whether the file is in one of the well-known layouts of logs. One that was learned
// as raw text, or by version 1, stays as it was, since its events have their names from that.
func (d *detection) isLayout(format Format, detect func(opening []lines.Line) bool) bool {
	isSettled := d.usual == Log || d.opts.Like != nil && d.opts.Like.Version1
	return d.isKnown(format) || !isSettled && detect(d.opening)
}

func (d *detection) xes() (*plan, error) {
	if !d.isKnown(XES) && !xes.Detect(d.opening[0].Text) {
		return nil, nil
	}
	return &plan{format: XES}, nil
}

func (d *detection) openTelemetry() (*plan, error) {
	if !d.isLayout(OpenTelemetry, otel.Detect) {
		return nil, nil
	}
	return tablePlan(OpenTelemetry, otel.Roles(d.opening), otel.Open), nil
}

func (d *detection) jsonPlan(format Format, open func(*lines.Scanner, record.Omit, jsonl.Options) record.Source) *plan {
	roles := d.opts.inherit(format).roles()
	named := roles.Columns()
	opts := jsonl.Options{
		Wanted: func(column string) bool { return slices.Contains(named, column) },
		Text:   d.opts.IDPattern != "",
	}
	return tablePlan(format, record.Roles{}, func(scanner *lines.Scanner, omit record.Omit) record.Source {
		return open(scanner, omit, opts)
	})
}

func (d *detection) journald() (*plan, error) {
	if !d.isLayout(Journald, jsonl.IsJournal) {
		return nil, nil
	}
	p := d.jsonPlan(Journald, jsonl.OpenJournal)
	p.usual = record.Roles{Event: "MESSAGE,level", Time: "__REALTIME_TIMESTAMP"}
	return p, nil
}

func (d *detection) jsonLines() (*plan, error) {
	first := d.opening[0].Text
	switch {
	case jsonl.Detect(d.opening):
		return d.jsonPlan(JSONLines, jsonl.Open), nil
	case string(first) == "[" || bytes.HasPrefix(first, []byte("[[")) && json.Valid(first):
		return nil, errors.New("the file is one JSON list of lists, but flexgo reads JSON Lines: " +
			"one trace on each line, as from jq -c '.[]'")
	case d.isKnown(JSONLines) && sequence.IsList(first):
		return &plan{format: Rows, traces: sequence.Rows{Lists: true}.Open, hasCells: true}, nil
	case d.isKnown(JSONLines):
		return d.jsonPlan(JSONLines, jsonl.Open), nil
	}
	return nil, nil
}

func (d *detection) accessLog() (*plan, error) {
	if !d.isLayout(AccessLog, access.Detect) {
		return nil, nil
	}
	return tablePlan(AccessLog, access.Roles, access.Open), nil
}

func (d *detection) logfmt() (*plan, error) {
	if !d.isLayout(Logfmt, logfmt.Detect) {
		return nil, nil
	}
	// Lines that can be grouped, but have no key for the event or for a time that is needed, are still a raw log.
	if !d.isKnown(Logfmt) && (d.opts.groups() || d.opts.listsLines) && d.usual != Logfmt {
		keys := d.logfmtKeys()
		lacksTime := d.opts.grouping().Span > 0 && d.opts.TimeColumn == "" && !slices.ContainsFunc(keys, table.SaysTime)
		if lacksTime || d.recognise(keys) < table.Enough {
			return nil, nil
		}
	}
	return tablePlan(Logfmt, record.Roles{}, logfmt.Open), nil
}

func (d *detection) logfmtKeys() []string {
	var text bytes.Buffer
	for _, line := range d.opening {
		text.Write(line.Text)
		text.WriteByte('\n')
	}
	source := logfmt.Open(lines.NewScanner(d.name, &text), func(int, string) {})
	var keys []string
	for {
		next, err := source.Next()
		if err != nil {
			return keys
		}
		keys = next.Columns
	}
}

func (d *detection) recognise(names []string) table.Familiarity {
	return table.Recognise(names, d.opts.forTable(record.Roles{}))
}

func csvPlan(header delimited.Header) *plan {
	p := tablePlan(CSV, record.Roles{}, func(scanner *lines.Scanner, _ record.Omit) record.Source {
		return header.Open(scanner)
	})
	p.separator = header.Separator
	p.hasHeader = true
	return p
}

func (d *detection) headers() []delimited.Header {
	usual := slices.Concat(sequence.Separators, []byte{' '})
	if d.opts.Like != nil && d.opts.Like.Format == CSV && d.opts.Like.separator() != 0 {
		usual = slices.Insert(usual, 0, d.opts.Like.separator())
	}
	headers := delimited.Headers(d.opening, sequence.GivenOr(d.opts.separator(), usual...))
	// Any line splits at spaces, so such a header must have nothing but known names.
	return slices.DeleteFunc(headers, func(h delimited.Header) bool {
		return h.Separator == ' ' && d.opts.Separator == "" && (h.Width() < 2 || d.recognise(h.Names) < table.Wholly)
	})
}

// csv looks for a header with names that it knows.
func (d *detection) csv() (*plan, error) {
	isExpected := d.isKnown(CSV) || d.opts.namesColumns()
	hasEnough := func(h delimited.Header) bool { return d.recognise(h.Names) >= table.Enough }
	// A title may be a known word, so a header of one name counts only if there is none of several.
	tests := []func(h delimited.Header) bool{
		func(h delimited.Header) bool { return h.Width() > 1 && hasEnough(h) },
		func(h delimited.Header) bool {
			return (isExpected || d.recognise(h.Names) == table.Partly) && h.RowsAgree(1)
		},
		func(h delimited.Header) bool { return hasEnough(h) && (isExpected || h.IsLoneName()) },
	}
	headers := d.headers()
	for _, test := range tests {
		found := slices.IndexFunc(headers, test)
		if found >= 0 {
			return csvPlan(headers[found]), nil
		}
	}
	if d.isKnown(CSV) {
		return nil, errors.New("the file has no header; add one, such as id,event")
	}
	return nil, nil
}

// unfamiliarCSV looks for a header by the rows below it, so that a table never passes for anything else.
func (d *detection) unfamiliarCSV() (*plan, error) {
	if d.opts.Separator != "" {
		return nil, nil
	}
	for _, header := range delimited.Headers(d.opening, sequence.Separators) {
		if header.RowsAgree(2) {
			p := csvPlan(header)
			p.doubtfulLine = header.Line()
			return p, nil
		}
	}
	return nil, nil
}

func (d *detection) rawLog() (*plan, error) {
	if d.opts.groups() || d.opts.listsLines || d.opts.namesColumns() && rawlog.Detect(d.opening) {
		return &plan{format: Log}, nil
	}
	expectsSymbols := (d.opts.Separator != "" || d.usual == Plain) && d.share(lines.MentionsTime) < 0.5
	if d.isKnown(Log) || !expectsSymbols && rawlog.Detect(d.opening) {
		return nil, d.askForGrouping()
	}
	return nil, nil
}

func (d *detection) askForGrouping() error {
	err := rawlog.AskForGrouping(d.opening)
	if d.extension() == ".csv" || d.extension() == ".tsv" {
		return fmt.Errorf("%w\nIf it is a table, it lacks a header; add one, such as id,event,time", err)
	}
	return err
}
