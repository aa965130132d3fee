// Flexgo-draw lays out the DOT on its standard input, and writes SVG or PNG. It
// is apart from flexgo because Graphviz takes a tenth of a second to start.
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/goccy/go-graphviz"
)

func main() {
	if len(os.Args) != 2 || os.Args[1] != "svg" && os.Args[1] != "png" {
		fmt.Fprintln(os.Stderr, "usage: flexgo-draw svg|png < DOT\nflexgo show runs this for you.")
		os.Exit(2)
	}
	if err := draw(context.Background(), graphviz.Format(os.Args[1])); err != nil {
		fmt.Fprintln(os.Stderr, "flexgo-draw:", err)
		os.Exit(1)
	}
}

func draw(ctx context.Context, format graphviz.Format) error {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	engine, err := graphviz.New(ctx)
	if err != nil {
		return err
	}
	graph, err := graphviz.ParseBytes(text)
	if err != nil {
		return err
	}
	if format == graphviz.SVG {
		return engine.Render(ctx, graph, format, os.Stdout)
	}
	var layout bytes.Buffer
	if err := engine.Render(ctx, graph, "json", &layout); err != nil {
		return err
	}
	return paint(layout.Bytes(), os.Stdout)
}
