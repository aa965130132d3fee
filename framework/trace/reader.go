package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/flexgo/flexgo/framework/trace/internal/events"
	"github.com/flexgo/flexgo/framework/trace/internal/lines"
	"github.com/flexgo/flexgo/framework/trace/internal/table"
	"github.com/flexgo/flexgo/framework/trace/internal/table/access"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/suggest"
	"github.com/flexgo/flexgo/internal/textfile"
)

// Input past these limits is refused.
const (
	// MaxSymbols is the most symbols that a set may hold, the end of each trace counted as one.
	MaxSymbols = 1 << 28
	// MaxEvents is the most events that files of one event a line may hold together.
	MaxEvents = events.MaxRows
	// MaxLine is the longest line, in bytes.
	MaxLine = lines.MaxLength
)

// ReadFile reads all traces of a file or a folder, or of standard input if path is "-".
func ReadFile(ctx context.Context, path string, opts Options) (*Set, error) {
	return ReadFiles(ctx, []string{path}, opts)
}

// ReadFiles reads several files or folders as one input. The events of one id are merged by their times.
func ReadFiles(ctx context.Context, paths []string, opts Options) (*Set, error) {
	r, err := Open(paths, opts)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Read(ctx, math.MaxInt)
}

// A Reader reads traces in batches, all over one growing alphabet. Formats with one trace a line take
// constant memory. Those with one event a line are gathered whole before the first batch.
type Reader struct {
	given   Options
	pending []string // the files that have yet to be opened
	// first is the input whose plan the others must agree with, and current the one being read.
	first, current *input

	// fill adds traces to a set until it is full, or returns [io.EOF]. It is nil until the first batch.
	fill     func(ctx context.Context, set *Set, symbols int) error
	finished bool
	alphabet *Alphabet

	mining events.Mining
	// arranged is kept only for [ReadLines].
	arranged *events.Arranged

	summary Summary
	report  events.Report
}

// Open returns a reader of the files that some paths stand for: see [ListFiles]. It must be closed.
func Open(paths []string, opts Options) (*Reader, error) {
	r, err := newReader(opts)
	if err != nil {
		return nil, err
	}
	r.pending, err = ListFiles(paths)
	if err != nil {
		return nil, err
	}
	last := r.pending[len(r.pending)-1]
	err = r.advance()
	if err == io.EOF {
		return nil, textfile.PathError(last, errNoTraces)
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

// NewReader returns a reader of one text, which messages call name.
func NewReader(text io.Reader, name string, opts Options) (*Reader, error) {
	r, err := newReader(opts)
	if err != nil {
		return nil, err
	}
	if err := r.begin(&input{name: name, content: text}); err != nil {
		return nil, err
	}
	return r, nil
}

func newReader(opts Options) (*Reader, error) {
	opts.Format = cmp.Or(opts.Format, Auto)
	if opts.Like != nil {
		if err := opts.Like.Check(); err != nil {
			return nil, fmt.Errorf("the model's way of reading: %w", err)
		}
	}
	return &Reader{given: opts, alphabet: NewAlphabet()}, opts.Check()
}

// advance closes the current file and opens the next that is not empty. After the last it returns [io.EOF].
func (r *Reader) advance() error {
	for len(r.pending) > 0 {
		if err := r.Close(); err != nil {
			return err
		}
		path := r.pending[0]
		r.pending = r.pending[1:]
		file, err := textfile.Open(path)
		if err != nil {
			return err
		}
		// A log that was rotated a moment ago is empty.
		in := &input{name: path, content: file, closers: []io.Closer{file}}
		if err := r.begin(in); !errors.Is(err, errNoTraces) {
			return err
		}
	}
	return io.EOF
}

// begin makes an input the current one.
func (r *Reader) begin(in *input) error {
	r.current = in
	usual := Auto
	if r.first != nil {
		usual = r.first.plan.format
	} else if r.given.Like != nil && !r.given.Like.Version1 {
		usual = r.given.Like.Format
	}
	if err := in.prepare(r.given, usual); err != nil {
		return err
	}
	r.summary.Files = append(r.summary.Files, in.name)
	if r.first == nil {
		r.first = in
		return nil
	}
	// Tables may differ in their formats, since their columns are matched by name.
	areTables := in.plan.records != nil && r.first.plan.records != nil && in.plan.usual == r.first.plan.usual
	if in.plan.format != r.first.plan.format && !areTables {
		return advice.Errorf("%s is in the format %s, but %s is in %s; read them apart, or choose one %s for both",
			textfile.Name(in.name), in.plan.format, textfile.Name(r.first.name), r.first.plan.format,
			advice.Name("format"))
	}
	return nil
}

// Close closes the file that is open, if any.
func (r *Reader) Close() error {
	if r.current == nil {
		return nil
	}
	return r.current.close()
}

// Read returns the next traces, stopping once they hold the given number of
// symbols. After the last trace it returns [io.EOF].
func (r *Reader) Read(ctx context.Context, symbols int) (*Set, error) {
	if r.finished {
		return nil, io.EOF
	}
	if r.fill == nil {
		if err := r.start(ctx); err != nil {
			r.finished = true
			return nil, err
		}
	}
	set := NewSet(r.alphabet)
	err := r.fill(ctx, set, symbols)
	r.finished = err != nil
	if err != nil && err != io.EOF {
		return nil, err
	}
	r.summary.Traces += set.Len()
	if r.finished {
		if err := r.reportOmissions(); err != nil {
			return nil, err
		}
	}
	if set.Len() == 0 {
		return nil, io.EOF
	}
	set.Reading = new(r.summary.Reading)
	return set, nil
}

// start chooses between streaming whole traces and gathering events, which for a table takes a look at its rows.
func (r *Reader) start(ctx context.Context) error {
	r.mining = r.first.opts.mining()
	r.summary.Reading = r.first.opts
	r.summary.Reading.Like = nil
	r.summary.Reading.Warn = nil
	r.summary.Reading.listsLines = false
	r.summary.Reading.Format = r.first.plan.format
	r.summary.Reading.OverrulesDetection = r.first.plan.overrules
	if r.first.plan.separator != 0 {
		r.summary.Reading.Separator = nameSeparator(string(r.first.plan.separator))
	}
	switch {
	case r.first.plan.traces != nil:
		return r.streamTraces(nil)
	case r.first.plan.records == nil:
		return r.gatherEvents(ctx, nil)
	}
	file, err := r.nextTable()
	if err == io.EOF {
		return r.reportOmissions()
	}
	if err != nil {
		return err
	}
	columns, err := file.TraceColumns(r.tableOptions(), r.omit)
	if err != nil {
		return err
	}
	if columns != nil {
		return r.streamTraces(columns)
	}
	return r.gatherEvents(ctx, file)
}

func (r *Reader) tableOptions() table.Options {
	opts := r.first.opts.forTable(r.first.plan.usual)
	opts.AsksForID = r.first.plan.format == Journald // whose machine and boot have ids
	opts.Mining = r.mining
	if r.first.plan.format == AccessLog {
		opts.LayoutEvent = access.Roles.Event
	}
	like := r.given.Like
	opts.MinesEvents = like != nil && !like.Version1 && like.Templates != nil && r.given.EventColumn == "" &&
		r.first.opts.EventColumn != ""
	return opts
}

// omit counts a line of the current file as left out.
func (r *Reader) omit(line int, reason string) { r.report.Omit(r.current.name, line, reason) }

// nextTable returns the rows of the current file, or of the next that has any. After the last it returns [io.EOF].
func (r *Reader) nextTable() (*table.File, error) {
	for {
		in := r.current
		source, err := in.plan.records(in.scanner(), r.omit)
		if err != nil {
			return nil, err
		}
		file := table.NewFile(in.name, source, in.plan.hasHeader)
		if err := file.Check(); err != io.EOF {
			return file, err
		}
		if err := r.advance(); err != nil {
			return nil, err
		}
	}
}

// reportOmissions warns of the rows that were left out, once all have been read. It fails if none is left.
func (r *Reader) reportOmissions() error {
	for _, omission := range r.report.Omissions {
		if r.summary.Traces == 0 {
			return lines.At(omission.File, omission.Line, fmt.Errorf("the line has %s, and no other can be read either",
				omission.Reason))
		}
		r.given.warn(lines.At(omission.File, omission.Line, fmt.Errorf("the line has %s; left out %s",
			omission.Reason, suggest.Plural(omission.Rows, "such line"))))
	}
	if r.summary.Traces == 0 {
		return textfile.PathError(r.first.name, errNoTraces)
	}
	return nil
}
