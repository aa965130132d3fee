package script

import (
	"encoding/json"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/pipeline"
	"github.com/flexgo/flexgo/internal/render/table"
	"github.com/flexgo/flexgo/internal/textfile"
)

// unpackInput returns the files that a call is to read, and notes them as inputs of the run.
func (c *call) unpackInput() (pipeline.Input, error) {
	var input pipeline.Input
	if err := c.unpack(into(&input.Paths, asPaths), into(&input.Like, asReadOptions)); err != nil {
		return input, err
	}
	if c.script.Report.Dir != "" {
		if err := pipeline.CheckOutsideFolders(c.script.Report.Dir, input.Paths); err != nil {
			return input, err
		}
	}
	return input, c.addTraceInputs(input.Paths)
}

func tracesLines(c *call) (any, error)     { return c.listLines(pipeline.LineRows) }
func tracesTemplates(c *call) (any, error) { return c.listLines(pipeline.TemplateRows) }

// listLines reads a log, and returns a dict for each row of one of its tables.
func (c *call) listLines(tableOf func(*trace.Listing) ([]string, iter.Seq[[]any])) (any, error) {
	input, err := c.unpackInput()
	if err != nil {
		return nil, err
	}
	listing, _, err := c.pipeline.ReadLines(c.ctx, input, c.settings)
	if err != nil {
		return nil, err
	}
	columns, rows := tableOf(listing)
	dicts := []starlark.Value{}
	for row := range rows {
		dicts = append(dicts, newRow(columns, row))
	}
	return dicts, nil
}

func tracesRead(c *call) (any, error) {
	input, err := c.unpackInput()
	if err != nil {
		return nil, err
	}
	set, summary, err := c.pipeline.Read(c.ctx, input, c.settings)
	if err != nil {
		return nil, err
	}
	if summary.ChangesOrder() {
		c.pipeline.Note(table.Printable(summary.String()))
	}
	summaryJSON, err := json.Marshal(summary)
	if err != nil {
		return nil, err
	}
	return tracesValue{set: set, summaryJSON: string(summaryJSON)}, nil
}

// asPaths takes a path, or a list of them.
func asPaths(value starlark.Value) ([]string, error) {
	if path, ok := starlark.AsString(value); ok {
		return []string{path}, nil
	}
	if _, ok := value.(starlark.Iterable); !ok {
		return nil, wrongType(value, "a string or a list of them")
	}
	return asListOf(asString)(value)
}

// asReadOptions takes traces or a model, and returns how the file behind them was read.
func asReadOptions(value starlark.Value) (*trace.Options, error) {
	switch value := value.(type) {
	case tracesValue:
		return value.set.Reading, nil
	case modelValue:
		return value.model.Reading(), nil
	default:
		return nil, wrongType(value, "a model or traces")
	}
}

// addTraceInputs is [call.addInput] for every file that some paths stand for, and for every folder that is
// listed to find them. A file that appears later changes the listing of its folder.
func (c *call) addTraceInputs(paths []string) error {
	for _, path := range paths {
		folders := foldersBelow(path)
		if len(folders) > 0 {
			c.script.traceFolders.Store(path, nil)
		} else {
			c.addInput(path) // ListFiles drops a second name of a file, which may yet come to name another.
		}
		for _, folder := range folders {
			c.addInput(folder)
		}
	}
	files, err := trace.ListFiles(paths)
	if err != nil {
		return err
	}
	for _, file := range files {
		if !slices.Contains(paths, file) {
			c.addInput(file)
		}
	}
	return nil
}

// foldersBelow returns a folder and those below it in which [trace.ListFiles] looks. For a file it returns nil.
func foldersBelow(root string) []string {
	if root == textfile.Stdin || root == "" {
		return nil
	}
	var folders []string
	// A folder that cannot be listed is reported when it is read.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if pipeline.IsHiddenName(filepath.Base(path)) {
			return fs.SkipDir
		}
		folders = append(folders, filepath.Join(root, path))
		return nil
	})
	return folders
}
