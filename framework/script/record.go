package script

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/flexgo/flexgo/framework/config"
	"github.com/flexgo/flexgo/framework/textfile"
)

// RecordVersion is that of the file run.json.
const RecordVersion = 1

type runRecord struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Flexgo  string            `json:"flexgo"`
	Go      string            `json:"go"`
	Script  string            `json:"script"`
	Seed    uint64            `json:"seed"`
	Sources map[string]string `json:"sources"` // the text of the script and its modules, by path
	Inputs  map[string]string `json:"inputs"`  // SHA-256, by path
}

// Record writes into the output folder what it takes to repeat the run: a copy
// of the script, settings.json for --config, and run.json.
func (s *Script) Record(flexgoVersion string) error {
	if s.Report.Dir == "" {
		return nil
	}
	record := runRecord{
		Format: "flexgo-run", Version: RecordVersion, Flexgo: flexgoVersion, Go: runtime.Version(), Script: s.Path, Seed: s.Seed(),
		Sources: map[string]string{}, Inputs: map[string]string{},
	}
	for path, text := range s.Files {
		record.Sources[path] = string(text)
	}
	for _, path := range slices.Concat(s.Inputs(), s.Plugins.Paths()) {
		record.Inputs[path] = textfile.Fingerprint(path)
	}
	settings := s.Settings.Results()
	settings[config.ParamsSection] = maps.Clone(s.Values)
	for name, content := range map[string]any{"settings.json": settings, "run.json": record} {
		if err := s.Report.JSONFile(name, content); err != nil {
			return err
		}
	}
	name := filepath.Base(s.Path)
	if s.Path == textfile.Stdin {
		name = "script.star"
	}
	return s.Report.File(name, s.Files[s.Path])
}
