package layers_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flexgo/flexgo/internal/check"
)

const module = "github.com/flexgo/flexgo/"

// A package may import only from its own layer and those above it in this list. The first prefix that fits counts.
var layers = [][]string{
	{"child", "drain", "moment", "param", "seed", "store", "suggest", "task", "textfile"},
	{"trace", "pta", "automaton", "metric"},
	{"ensemble", "learn", "merge", "anomaly", "active", "analysis"},
	{"modelfile", "plot", "report", "picture", "page", "slurm"},
	{"plugin"},
	{"config", "pipeline"},
	{"script"},
}

// owners has, for each library that shapes the code around it, the only packages that may know of it.
var owners = map[string]string{
	"go.starlark.net": "framework/script", "github.com/spf13/viper": "framework/config", "google.golang.org/grpc": "framework/plugin",
	"github.com/hashicorp": "framework/plugin", "github.com/spf13/cobra": "cmd/flexgo", "golang.org/x/term": "cmd/flexgo",
	"github.com/goccy/go-graphviz": "cmd/flexgo-draw", "github.com/dominikbraun/graph": "framework/analysis",
}

// layer returns -1 for a package of the framework that has none. The built-in plugins are algorithms like any other.
func layer(path string) int {
	if strings.HasPrefix(path, "plugins/") {
		return 2
	}
	name, inFramework := strings.CutPrefix(path, "framework/")
	if name, _, _ = strings.Cut(name, "/"); !inFramework {
		return len(layers)
	}
	return slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, name) })
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	check.Equal(t, filepath.WalkDir("../..", func(dir string, entry fs.DirEntry, err error) error {
		pkg, notGo := build.ImportDir(dir, 0)
		if err != nil || !entry.IsDir() || notGo != nil {
			return err
		}
		path := strings.TrimPrefix(dir, "../../")
		check.That(t, layer(path) >= 0, "%s is in no layer", path)
		for _, imported := range pkg.Imports {
			if own, ok := strings.CutPrefix(imported, module); ok {
				upward := layer(own) > layer(path) || strings.HasPrefix(path, "framework/") && strings.HasPrefix(own, "plugins/")
				check.That(t, !upward, "%s imports %s", path, own)
			}
			for library, owner := range owners {
				check.That(t, !strings.HasPrefix(imported, library) || strings.HasPrefix(path, owner), "%s imports %s", path, imported)
			}
		}
		checked++
		return nil
	}), nil)
	check.That(t, checked > 30, "only %d packages were found", checked)
}
