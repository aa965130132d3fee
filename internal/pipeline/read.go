package pipeline

import (
	"context"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/advice"
	"github.com/flexgo/flexgo/internal/config"
)

// An Input is files and folders of traces, which are read as one.
type Input struct {
	Paths []string
	// Like, if set, is how a model's training files were read. It decides what the settings leave open.
	Like *trace.Options
}

// ReadOptions returns how trace files are to be read. What the settings leave open is as in like, which may be nil.
func (p *Pipeline) ReadOptions(like *trace.Options, overrides param.Values) (trace.Options, error) {
	specs, values := p.Settings.Section("read")
	// These two keys concern reading too, but belong to no section.
	for _, key := range []string{"format", "separator"} {
		spec, _ := config.Keys.Find(key)
		specs = append(specs, spec)
		values[key] = p.Settings.Value(key)
	}
	values, err := specs.Resolve(values.With(overrides))
	if err != nil {
		return trace.Options{}, err
	}

	opts := trace.Options{
		Format:         trace.Format(values.String("format")),
		Separator:      values.String("separator"),
		IDColumn:       values.String("id_column"),
		EventColumn:    values.String("event_column"),
		TimeColumn:     values.String("time_column"),
		TraceColumn:    values.String("trace_column"),
		TraceSeparator: values.String("trace_separator"),
		WeightColumn:   values.String("weight_column"),
		IDPattern:      values.String("id_pattern"),
		Window:         values.String("window"),
		Masks:          values.Strings("mask"),
		KeepFields:     values.Strings("keep_field"),
		DropFields:     values.Strings("drop_field"),
		StoresRare:     values.Bool("store_rare"),
		Like:           like,
		Warn:           func(message string) { p.Warn(errors.New(message)) },
	}
	if !values.IsAuto("window_step") {
		opts.WindowStep = values.Int("window_step")
	}
	if !values.IsAuto("date_order") {
		opts.DateOrder = values.String("date_order")
	}
	if !values.IsAuto("time_unit") {
		opts.TimeUnit = values.String("time_unit")
	}
	return opts, opts.Check()
}

// SettingsOf is the reverse of [Pipeline.ReadOptions]: it returns the settings that fix a settled reading.
// No setting stands for the templates of a raw log.
func SettingsOf(reading trace.Options) []advice.Option {
	var settings []advice.Option
	add := func(name, value string) {
		if value != "" {
			settings = append(settings, advice.Set(name, value))
		}
	}
	add("format", string(reading.Format))
	add("separator", reading.Separator)
	add("id_column", reading.IDColumn)
	// A column of events that is named is taken as it is, without the stages of a lifecycle.
	if reading.LifecycleColumn == "" {
		add("event_column", reading.EventColumn)
	}
	add("time_column", reading.TimeColumn)
	add("trace_column", reading.TraceColumn)
	add("trace_separator", reading.TraceSeparator)
	add("weight_column", reading.WeightColumn)
	add("id_pattern", reading.IDPattern)
	add("window", reading.Window)
	if reading.WindowStep > 0 {
		add("window_step", strconv.Itoa(reading.WindowStep))
	}
	add("date_order", reading.DateOrder)
	add("time_unit", reading.TimeUnit)
	for _, mask := range reading.Masks {
		add("mask", mask)
	}
	for _, name := range reading.KeepFields {
		add("keep_field", name)
	}
	for _, name := range reading.DropFields {
		add("drop_field", name)
	}
	return settings
}

// Read reads all traces of an input, with the options that [Pipeline.ReadOptions] returns.
func (p *Pipeline) Read(ctx context.Context, input Input, overrides param.Values) (*trace.Set, ReadSummary, error) {
	reader, err := p.open(input, overrides)
	if err != nil {
		return nil, ReadSummary{}, err
	}
	defer reader.Close()
	set, err := reader.Read(ctx, math.MaxInt)
	if err != nil {
		return nil, ReadSummary{}, err
	}
	return set, p.finishReading(reader, input, overrides), nil
}

// Head reads a whole input, but keeps only its first traces, of which there are at most count.
func (p *Pipeline) Head(ctx context.Context, input Input, count int) (*trace.Set, ReadSummary, error) {
	var parts []*trace.Set
	summary, err := p.stream(ctx, input, func(b batch) error {
		if b.before < count {
			parts = append(parts, b.traces.Slice(0, min(b.traces.Len(), count-b.before)))
		}
		return nil
	})
	if err != nil {
		return nil, ReadSummary{}, err
	}
	return trace.Concat(parts...), summary, nil
}

// open returns a reader of an input, which the caller must close.
func (p *Pipeline) open(input Input, overrides param.Values) (*trace.Reader, error) {
	opts, err := p.optionsFor(input, overrides)
	if err != nil {
		return nil, err
	}
	return trace.Open(input.Paths, opts)
}

// optionsFor returns how an input is to be read, or why it must not be.
func (p *Pipeline) optionsFor(input Input, overrides param.Values) (trace.Options, error) {
	opts, err := p.ReadOptions(input.Like, overrides)
	if err != nil {
		return opts, err
	}
	return opts, refuseOwnOutputs(input.Paths)
}

// finishReading returns the summary of a reader that has reached its end, and warns of a step that moved no window.
func (p *Pipeline) finishReading(reader *trace.Reader, input Input, overrides param.Values) ReadSummary {
	summary := newReadSummary(reader.Summary(), input.Like)
	// A file of settings serves many runs, so only a flag or an argument is faulted.
	askedForStep := p.Settings.FromFlag("read.window_step") || overrides["window_step"] != nil
	if askedForStep && summary.Reading.WindowStep > 0 && summary.Reading.Window == "" {
		p.Warn(advice.Errorf("%s has no effect without %s", advice.Name("window_step"), advice.Name("window")))
	}
	return summary
}

// A batch is a run of consecutive traces of an input.
type batch struct {
	traces *trace.Set
	before int // the number of traces that come before it
}

// id names a trace of the batch: by its own id, or else by its number in the input, counting from 1.
func (b batch) id(index int) any {
	if b.traces.IDs == nil {
		return b.before + index + 1
	}
	return b.traces.IDs[index]
}

// stream reads an input a batch at a time, so that memory need not grow with its size.
func (p *Pipeline) stream(ctx context.Context, input Input, visit func(batch) error) (ReadSummary, error) {
	const symbolsPerBatch = 1 << 18
	reader, err := p.open(input, nil)
	if err != nil {
		return ReadSummary{}, err
	}
	defer reader.Close()

	tracesRead := 0
	for {
		traces, err := reader.Read(ctx, symbolsPerBatch)
		if err == io.EOF {
			return p.finishReading(reader, input, nil), nil
		}
		if err != nil {
			return ReadSummary{}, err
		}
		if err := visit(batch{traces: traces, before: tracesRead}); err != nil {
			return ReadSummary{}, err
		}
		tracesRead += traces.Len()
	}
}
