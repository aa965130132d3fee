package trace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/flexgo/flexgo/framework/textfile"
)

// MaxSymbols is the most symbols that a set read from a file may hold, the end
// of each trace counted as one.
const MaxSymbols = 1 << 30

// Options say how to read a file. The zero value detects its format.
type Options struct {
	Format Format
	// Separator stands between symbols. Zero means any run of spaces and tabs.
	Separator byte
	// Warn, if set, hears of oddities that lose nothing.
	Warn func(message string)
}

// ReadFile reads all traces of a file, or of standard input if path is "-".
func ReadFile(ctx context.Context, path string, opts Options) (*Set, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := NewReader(file, path, opts)
	if err != nil {
		return nil, err
	}
	return r.Read(ctx, math.MaxInt)
}

// A Reader reads traces in batches, all over one growing alphabet.
type Reader struct {
	lines  *lines
	layout layout
	warn   func(string)

	symbols, labels interner
	fields          [][]byte
	traces          int
	finished        bool
}

// NewReader returns a reader of the text in r, which messages call name.
func NewReader(r io.Reader, name string, opts Options) (*Reader, error) {
	opts.Format = cmp.Or(opts.Format, Auto)
	lines := newLines(name, r)
	opening := lines.peek()
	for _, row := range opening {
		if err := checkText(row.text); err != nil {
			return nil, lines.errorAt(row.number, "%w", err)
		}
	}
	if err := lines.err(); err != nil {
		return nil, err
	}
	layout, err := detect(opening, opts)
	if err != nil {
		return nil, textfile.Blame(name, err)
	}
	return &Reader{lines: lines, layout: layout, warn: opts.Warn, symbols: newInterner(), labels: newInterner()}, nil
}

// Read returns the next traces, stopping once they hold the given number of
// symbols. After the last trace it returns [io.EOF].
func (r *Reader) Read(ctx context.Context, symbols int) (*Set, error) {
	set := NewSet(r.symbols.alphabet)
	if !r.finished {
		set.symbols = make([]Symbol, 0, min(symbols, 1<<18)+1024)
	}
	for !r.finished && set.Symbols()+set.Len() < symbols {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row, ok := r.lines.next()
		if !ok {
			if err := r.finish(); err != nil {
				return nil, err
			}
		} else if row.number > r.layout.header {
			if err := r.addRow(set, row.text); err != nil {
				return nil, r.lines.errorAt(row.number, "%w", err)
			}
		}
	}
	if set.Len() == 0 {
		return nil, io.EOF
	}
	return set, nil
}

func (r *Reader) addRow(set *Set, text []byte) (err error) {
	if r.fields, err = appendFields(r.fields[:0], text, r.layout.separator); err != nil || len(r.fields) == 0 {
		return err
	}
	if err := r.layout.format.check(r.fields); err != nil {
		return err
	}
	if r.layout.format == Abbadingo {
		label, err := r.labels.intern(r.fields[0])
		if err != nil {
			return err
		}
		set.Labels = append(set.Labels, r.labels.alphabet.Name(label))
	}
	names := r.fields[r.layout.format.preamble():]
	if set.Symbols()+set.Len()+len(names) >= MaxSymbols {
		return fmt.Errorf("the traces exceed the limit of %d symbols", MaxSymbols)
	}
	if len(set.symbols)+len(names) > cap(set.symbols) {
		// Doubling copies a large file a third as much as append's own growth does.
		set.symbols = append(make([]Symbol, 0, 2*len(set.symbols)+len(names)), set.symbols...)
	}
	for _, name := range names {
		symbol := r.symbols.known(name)
		if symbol < 0 {
			if symbol, err = r.symbols.intern(name); err != nil {
				return err
			}
		}
		set.symbols = append(set.symbols, symbol)
	}
	set.ends = append(set.ends, len(set.symbols))
	r.traces++
	return nil
}

func (r *Reader) finish() error {
	r.finished = true
	if err := r.lines.err(); err != nil {
		return err
	}
	name := textfile.Name(r.lines.path)
	if r.traces == 0 {
		return fmt.Errorf("%s: the file holds no traces", name)
	}
	if l := r.layout; l.header != 0 && l.declared != r.traces && r.warn != nil {
		r.warn(fmt.Sprintf("%s:%d: the header declares %d traces but the file holds %d; all were read", name, l.header, l.declared, r.traces))
	}
	return nil
}

func checkText(text []byte) error {
	if bytes.IndexByte(text, 0) >= 0 || !utf8.Valid(text) {
		return errors.New("not UTF-8 text: the file is binary, or was saved in another encoding")
	}
	return nil
}

// An interner turns fields into symbols. Most files name their symbols in one
// or two bytes, and a table finds those three times faster than a map.
type interner struct {
	alphabet *Alphabet
	short    *[1 << 16]Symbol // symbol + 1
}

func newInterner() interner { return interner{NewAlphabet(), new([1 << 16]Symbol)} }

// shortKey is distinct for all names of one or two bytes, none of which begins with a zero.
func shortKey(name []byte) uint16 {
	if len(name) == 1 {
		return uint16(name[0])
	}
	return uint16(name[0])<<8 | uint16(name[1])
}

// known returns the symbol of a short name that has been seen, or else -1.
func (in interner) known(name []byte) Symbol {
	if len(name) > 2 || name[0] == 0 {
		return -1
	}
	return in.short[shortKey(name)] - 1
}

func (in interner) intern(name []byte) (Symbol, error) {
	if symbol, ok := in.alphabet.symbols[string(name)]; ok {
		return symbol, nil
	}
	if err := checkText(name); err != nil {
		return 0, err
	}
	symbol := in.alphabet.Add(string(name))
	if len(name) <= 2 {
		in.short[shortKey(name)] = symbol + 1
	}
	return symbol, nil
}
