package trace

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/record"
	"github.com/flexgo/flexgo/framework/trace/internal/sequence"
	"github.com/flexgo/flexgo/internal/advice"
)

// A plan is how one file is to be read. XES and raw logs need only their format.
type plan struct {
	format    Format
	separator byte // or 0
	// overrules says that the file looks like another format.
	overrules bool

	// traces opens a bare format. If hasCells, each trace has yet to be split, by cellSeparator if that is known.
	traces        func(scanner *lines.Scanner) sequence.Source
	hasCells      bool
	cellSeparator string

	// records opens a table, whose roles are as usual unless something else decides them.
	records   func(scanner *lines.Scanner, omit record.Omit) (record.Source, error)
	usual     record.Roles
	hasHeader bool
	// doubtfulLine is that of a header in which no name is known, so that it may be no header.
	doubtfulLine int
}

// tolerates reports whether the plan, which may be nil, can read a line that is not UTF-8.
func (p *plan) tolerates(line []byte) bool {
	return p != nil && (p.format == XES || p.format == Log && bytes.IndexByte(line, 0) < 0)
}

// A detection finds the format of one file from its opening lines.
type detection struct {
	name    string
	opening []lines.Line
	opts    Options
	// usual is the format of a related file, or [Auto]. It decides where the lines could be either.
	usual Format
}

// A detector returns a plan if the file is in its format. If the options name that format, it returns one or fails.
type detector func(d *detection) (*plan, error)

var detectors = map[Format]detector{
	Abbadingo:     (*detection).counted,
	PAutomaC:      (*detection).counted,
	Plain:         (*detection).plain,
	Rows:          (*detection).rows,
	CSV:           (*detection).csv,
	JSONLines:     (*detection).jsonLines,
	XES:           (*detection).xes,
	OpenTelemetry: (*detection).openTelemetry,
	Journald:      (*detection).journald,
	Logfmt:        (*detection).logfmt,
	AccessLog:     (*detection).accessLog,
	Log:           (*detection).rawLog,
}

// These are tried in order. Only a file that is like nothing else is plain.
var (
	structuredDetectors = []detector{
		(*detection).refusePage, (*detection).xes, (*detection).openTelemetry, (*detection).journald,
		(*detection).jsonLines, (*detection).accessLog, (*detection).logfmt, (*detection).csv,
	}
	groupingDetectors = []detector{(*detection).rawLog}
	bareDetectors     = []detector{
		(*detection).counted, (*detection).rows, (*detection).unfamiliarCSV, (*detection).rawLog,
		(*detection).refuseDoubtful, (*detection).plain,
	}
)

// run returns the plan, and leaves in opts the options under which it holds.
func (d *detection) run() (*plan, error) {
	given := d.opts
	d.inherit()
	found, err := d.find()
	if err != nil && given.Like != nil {
		// What is inherited is about events, which a file of whole traces does not have.
		d.opts = given
		if other, otherErr := d.find(); otherErr == nil && other.format.isBare() {
			return other, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if d.opts.Format == Auto {
		return found, d.checkExtension(found.format)
	}
	unaided := detection{name: d.name, opening: d.opening, opts: d.opts, usual: Auto}
	unaided.opts.Format = Auto
	detected, err := unaided.find()
	found.overrules = err != nil || detected.format != found.format
	return found, nil
}

// inherit takes from [Options.Like] what bears on the format.
func (d *detection) inherit() {
	like := d.opts.Like
	if like == nil {
		return
	}
	if d.opts.Format == Auto && like.OverrulesDetection {
		d.opts.Format = like.Format
	}
	d.opts = d.opts.inheritGrouping()
	// A header shows its own separator, but the lines of a plain file do not.
	needsSeparator := like.Format == Plain || like.Version1
	if d.opts.Separator == "" && needsSeparator && d.share(lines.Holding(like.separator())) > 0 {
		d.opts.Separator = like.Separator
	}
}

func (d *detection) find() (*plan, error) {
	order := slices.Concat(structuredDetectors, bareDetectors)
	if d.opts.Format != Auto {
		order = []detector{detectors[d.opts.Format]}
	} else if d.opts.groups() || d.opts.listsLines {
		order = slices.Concat(structuredDetectors, groupingDetectors)
	}
	for _, detector := range order {
		found, err := detector(d)
		if err != nil {
			return nil, err
		}
		if found != nil {
			return found, d.checkOptions(found.format)
		}
	}
	return nil, fmt.Errorf("the file is not in the format %s", d.opts.Format)
}

// checkOptions refuses the options that a format would have to ignore.
func (d *detection) checkOptions(format Format) error {
	if format == Log && d.opts.namesColumns() {
		return advice.Errorf("a raw log has no columns to choose; group its lines with %s or %s",
			advice.Name("id_pattern"), advice.Name("window"))
	}
	if format.isBare() && (d.opts.namesColumns() || d.opts.groups()) {
		return fmt.Errorf("a file in the format %s has no columns to choose or events to group", format)
	}
	return nil
}

func (d *detection) share(test func(line []byte) bool) float64 { return lines.Share(d.opening, test) }

// isKnown reports whether the user or a model says that the file is in a format.
func (d *detection) isKnown(format Format) bool { return d.opts.Format == format }

func (d *detection) extension() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(d.name), ".gz"))
}

// promisedFormats lists, for the extensions that promise something, the formats that keep the promise.
var promisedFormats = map[string][]Format{
	".xes":     {XES},
	".parquet": {Parquet},
	".json":    {JSONLines, OpenTelemetry, Journald, Rows},
	".jsonl":   {JSONLines, OpenTelemetry, Journald, Rows},
	".ndjson":  {JSONLines, OpenTelemetry, Journald, Rows},
}

// checkExtension refuses a file that is not what its name says, such as the message of a failed download.
func (d *detection) checkExtension(format Format) error {
	extension := d.extension()
	promised := promisedFormats[extension]
	if promised == nil || slices.Contains(promised, format) || d.opts.Like != nil && d.opts.Like.Version1 {
		return nil
	}
	return advice.Errorf("the name ends in %s, but the file is not %s: it begins %.60q; "+
		"if it is meant to be %s, choose %s",
		extension, promised[0], d.opening[0].Text, format, advice.Set("format", string(format)))
}

var (
	pageOpening = regexp.MustCompile(`(?i)^<(!doctype html|html|head|body)[\s>]`)
	// standInOpening matches an HTTP status with its reason, and the pointer that Git LFS leaves in place of a file.
	standInOpening = regexp.MustCompile(`^[45]\d\d:? (Not Found|Forbidden|Unauthorized)$|^version https://git-lfs\.`)
)

// refusePage keeps what a server sent in place of the file from being learned.
func (d *detection) refusePage() (*plan, error) {
	const longestStandIn = 3 // lines
	first := d.opening[0].Text
	if pageOpening.Match(first) {
		return nil, errors.New("the file is a web page, and not a log; did its download ask you to sign in?")
	}
	if len(d.opening) <= longestStandIn && standInOpening.Match(first) {
		return nil, fmt.Errorf("the file holds only %.60q; was it downloaded whole?", first)
	}
	return nil, nil
}
