// Package pipeline does the jobs that commands and scripts have in common. It
// is where settings and plugins meet the algorithms.
package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/config"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/plugin/host"
	"github.com/flexgo/flexgo/framework/suggest"
	"github.com/flexgo/flexgo/framework/textfile"
	"github.com/flexgo/flexgo/framework/trace"
)

// A Pipeline is safe for concurrent use. Wherever a method takes overrides,
// they outrank the settings of the same name.
type Pipeline struct {
	Settings *config.Settings
	Plugins  *host.Registry
	Warn     func(message string)
}

// Seed returns the run's seed.
func (p *Pipeline) Seed() uint64 { return uint64(p.Settings.Int("seed")) }

// ReadOptions returns how trace files are to be read.
func (p *Pipeline) ReadOptions(overrides param.Values) (trace.Options, error) {
	var specs param.Specs
	values := make(param.Values)
	for _, key := range []string{"format", "separator"} {
		spec, _ := config.Keys.Find(key)
		specs, values[key] = append(specs, spec), p.Settings.Values[key]
	}
	values, err := specs.Resolve(values.With(overrides))
	if err != nil {
		return trace.Options{}, err
	}
	opts := trace.Options{Format: trace.Format(values.String("format")), Warn: p.Warn}
	switch separator := values.String("separator"); {
	case separator == `\t` || strings.EqualFold(separator, "tab"):
		opts.Separator = '\t'
	case len(separator) == 1 && separator != `"`:
		opts.Separator = separator[0]
	case separator != "":
		return opts, fmt.Errorf("separator must be one character other than a quote, or tab, not %q", separator)
	}
	return opts, nil
}

// Read reads a trace file.
func (p *Pipeline) Read(ctx context.Context, path string, overrides param.Values) (*trace.Set, error) {
	opts, err := p.ReadOptions(overrides)
	if err != nil {
		return nil, err
	}
	return trace.ReadFile(ctx, path, opts)
}

// Stream reads a trace file in batches, each given with the index of its first trace.
func (p *Pipeline) Stream(ctx context.Context, path string, use func(first int, batch *trace.Set) error) error {
	const batchSymbols = 1 << 18
	opts, err := p.ReadOptions(nil)
	if err != nil {
		return err
	}
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader, err := trace.NewReader(file, path, opts)
	for first := 0; err == nil; {
		var batch *trace.Set
		if batch, err = reader.Read(ctx, batchSymbols); err == io.EOF {
			return nil
		} else if err == nil {
			err = use(first, batch)
			first += batch.Len()
		}
	}
	return err
}

// section returns a section of the settings under the overrides for the given
// keys of it, and the other overrides.
func (p *Pipeline) section(name string, keys []string, overrides param.Values) (values, others param.Values, err error) {
	specs, values := p.Settings.Section(name)
	others = make(param.Values)
	for key, value := range overrides {
		if slices.Contains(keys, key) {
			values[key] = value
		} else {
			others[key] = value
		}
	}
	values, err = specs.Resolve(values)
	return values, others, err
}

// params resolves a component's parameters. The keys are what else an override could have meant.
func (p *Pipeline) params(name string, specs param.Specs, overrides param.Values, keys []string) (param.Values, error) {
	values, err := p.Settings.Plugin(name, specs)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		if _, ok := specs.Find(key); !ok {
			return nil, fmt.Errorf("%s: %w", name, suggest.Unknown("argument", key, slices.Concat(specs.Names(), keys)))
		}
	}
	if values, err = specs.Resolve(values.With(overrides)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return values, nil
}

// CheckPluginNames catches a misspelt section under plugins, which no plugin
// would ever read. A file may well name plugins that are not installed, so there
// only near misses count.
func (p *Pipeline) CheckPluginNames() error {
	for _, key := range p.Settings.Given(config.PluginsSection + ".") {
		_, err := p.Plugins.Find(strings.Split(key, ".")[1], host.AnyKind...)
		if unknown, ok := errors.AsType[*suggest.Error](err); ok && (unknown.Near != "" || p.Settings.FromFlag(key)) {
			return fmt.Errorf("%s: %w (from %s)", key, err, p.Settings.Source(key))
		}
	}
	return nil
}
