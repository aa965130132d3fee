package config

import (
	"slices"
	"strings"

	"github.com/flexgo/flexgo/framework/active"
	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/render/picture"
	"github.com/flexgo/flexgo/internal/render/table"
)

// Keys declares every setting but those of plugins and scripts, in the order in which they are listed.
// The flag of each is the last part of its name, with hyphens for underscores.
var Keys = slices.Concat(
	generalKeys, readKeys, previewKeys, outputKeys, slurmKeys, learnKeys, scoreKeys, showKeys, probeKeys,
)

// MergeLearner is the learner that stands for whichever heuristic is set.
const MergeLearner = "merge"

// generalKeys apply to every command.
var generalKeys = param.Specs{
	param.Int("seed", 1, "where all randomness starts").AtLeast(0),
	param.Int("jobs", 1,
		"the most busy threads of flexgo and its plugins together; "+
			"auto is one for each processor, or each that Slurm has granted").Between(1, 4096).Automatic(),
	param.Bool("json", false, "print results as JSON"),
	param.Bool("quiet", false, "print no progress, notes or warnings"),
	param.String("plugin", "", "a plugin's executable; may be given several times").List(),
	param.Float("plugin_patience", 10,
		"seconds that a plugin may be idle in mid-call, and twice what it may take to start; 0 waits for ever").
		Between(0, 1e6),
}

// readKeys say how trace files are read.
var readKeys = param.Specs{
	param.String("format", string(trace.Auto), "how trace files are laid out").OneOf(trace.Formats...),
	param.String("separator", "", "the character between the fields or symbols of a line, or tab"),
	param.String("read.id_column", "",
		"the column that says which trace an event belongs to; several go with commas"),
	param.String("read.event_column", "", "the column that names an event; several go with commas"),
	param.String("read.time_column", "", "the column that orders events; none keeps the order of the file"),
	param.String("read.trace_column", "", "the column that holds a whole trace"),
	param.String("read.trace_separator", "", "the text between the symbols in the trace column, or tab or space"),
	param.String("read.weight_column", "",
		"the column that says how often each whole trace occurred; none counts each once"),
	param.String("read.id_pattern", "",
		"a regular expression; lines with the same match, or first group, make a trace"),
	param.String("read.window", "",
		"make traces of a number of events such as 20, which slides by window_step events, 1 unless set; "+
			"or of a time such as 5m"),
	param.Int("read.window_step", 1,
		"the events by which a window of a number slides; auto is 1, or what the model was learned with").
		AtLeast(1).Automatic(),
	param.String("read.date_order", param.Auto, "whether 01/02/03 has its day, its month or its year first").
		OneOf(withAuto(trace.DateOrders)...),
	param.String("read.time_unit", param.Auto, "the unit of times that are numbers").
		OneOf(withAuto(trace.TimeUnits)...),
	param.String("read.mask", "",
		"a regular expression whose match, or first group, is hidden in each message; may be given several times").
		List().Unsplit(),
	param.String("read.keep_field", "",
		"the key, column or word before a value that is always part of a mined event; may be given several times").
		List(),
	param.String("read.drop_field", "",
		"the key, column or word before a value that is never part of a mined event; may be given several times").
		List(),
	param.Bool("read.store_rare", false,
		"let a model hold, as text, the mined events that only one or two traces have"),
}

func withAuto(choices []string) []string { return slices.Concat([]string{param.Auto}, choices) }

// previewKeys belong to the command read. They are apart from the section read, which every command that reads has.
var previewKeys = param.Specs{
	param.String("preview.like", "", "a model file; the files are read as that model would read them"),
	param.Bool("preview.lines", false, "print the template and the event of each line of a log, as CSV"),
	param.Bool("preview.templates", false, "print each template of a log with its count and an example, as CSV"),
}

// outputKeys shape what a script prints and writes, and what a new plugin builds against.
var outputKeys = param.Specs{
	param.String("tables", "text", "how tables are printed").OneOf(table.Notations...),
	param.String("sdk", "", "the clone of flexgo that a new plugin builds against"),
	param.String("out", "", "the folder for a script's tables, plots and record"),
}

// slurmKeys say where the tasks of a script run.
var slurmKeys = param.Specs{
	param.String("executor", "local", "where the tasks of parallel.map run").OneOf("local", "slurm"),
	param.String("slurm.partition", "", "the partition of each job"),
	param.String("slurm.time", "", "the time limit of each job, as sbatch takes it"),
	param.String("slurm.memory", "", "the memory of each job, such as 4G"),
	param.Int("slurm.cpus", 1, "the processors of each job").Between(1, 4096),
	param.String("slurm.options", "", "another option for sbatch, such as --account=lab; may be given several times").
		List(),
	param.Int("slurm.pack", 1, "tasks to a job; auto aims at 30 seconds of work").AtLeast(1).Automatic(),
	param.Int("slurm.max_jobs", 1000, "the most jobs of one map, if pack is auto").AtLeast(1),
	param.Int("slurm.retries", 3, "how often a job that finishes no task is submitted again").AtLeast(0),
	param.Float("slurm.spread", 60, "ensemble.learn sends out its members if they would take more seconds than this").
		AtLeast(0),
}

// learnKeys say what is learned from traces.
var learnKeys = param.Specs{
	param.String("learn.output", "", "the model file to write"),
	param.String("learn.learner", MergeLearner, "the learner; merge is state merging under the heuristic"),
	param.String("learn.heuristic", "bayes", "how merges are judged"),
	param.Int("learn.members", learn.DefaultMembers, "models to learn; auto is 20, or 1 for a DFA").
		Between(1, learn.MaxMembers).Automatic(),
	param.Float("learn.randomness", 0,
		"noise in the choice of merges; auto is 0 for one member, and the heuristic's own for more").
		AtLeast(0).Automatic(),
	param.Float("learn.smoothing", 2,
		"visits' worth of probability that each state keeps for the unseen; 0 turns smoothing off").
		AtLeast(0).Automatic(),
	param.Int("learn.max_states", 0, "the most states of a model; 0 for no bound").AtLeast(0),
	param.Bool("learn.same_symbol", false, "merge only states that are entered by the same symbol"),
	param.String("learn.label", "", "use only the traces with this label; all pools them"),
	param.Bool("learn.detector", false, "learn a detector of anomalies, for flexgo detect"),
	param.Float("learn.false_alarms", anomaly.DefaultFalseAlarms,
		"the share of normal traces that a detector may flag").Between(1e-9, 0.5),
	param.Int("learn.keep", 0, "prune the ensemble to this many members; 0 keeps all").AtLeast(0),
	param.String("learn.pruner", "balanced", "how the members to keep are picked"),
	param.Int("learn.samples", ensemble.DefaultSamples, "traces drawn from each member to compare them").
		Between(1, 1e7),
}

// scoreKeys belong to the command score.
var scoreKeys = param.Specs{
	param.String("score.solution", "",
		"true probabilities of the traces; prints the perplexity instead of the scores"),
}

// showKeys say how a model is drawn.
var showKeys = param.Specs{
	param.String("show.output", "", "the file to write: .html, .svg, .png or .dot"),
	param.Int("show.states", picture.DefaultStates, "the most states to draw").Between(1, 2000),
	param.String("show.traces", "",
		"a file or folder of traces for a detector to judge, and to draw where they fail; may be given several times").
		List(),
}

// probeKeys say what is learned by asking questions, and how.
var probeKeys = param.Specs{
	param.String("probe.output", "", "the model file to write, .json or .dot"),
	param.String("probe.exec", "", "a shell command to learn"),
	param.String("probe.tcp", "", "the HOST:PORT of a server to learn"),
	param.String("probe.target", "", "a model file to learn"),
	param.String("probe.regex", "", "a regular expression to learn"),
	param.String("probe.inputs", "", "a file of the input symbols, one a line"),
	param.String("probe.reset_line", "",
		"a line that resets the system, and gets one line back; otherwise a reset restarts it or reconnects"),
	param.Int("probe.greeting", 0, "lines that the system sends before it is asked anything").Between(0, 1000),
	param.Float("probe.timeout", 5, "seconds to wait for each answer").Between(1e-3, 1e6),
	param.String("probe.timeout_output", "",
		"the output that stands for no answer in time, which is otherwise an error"),
	param.String("probe.closed_output", "",
		"the output that stands for the system having hung up, which is otherwise an error"),
	param.Int("probe.instances", 1, "copies of the system to ask at once; they must share no state").Between(1, 1000),
	param.String("probe.journal", "",
		"a file to keep the answers in; by default MODEL.journal, which goes once the run is complete"),
	param.Float("probe.threshold", 0.01,
		"for a target with probabilities, the least that each step of an accepted trace has").Between(1e-300, 1),
	param.String("probe.algorithm", param.Auto,
		"the active learner; auto is ttt for a DFA and lsharp for a Mealy machine"),
	param.String("probe.teacher", param.Auto,
		"who looks for counterexamples; "+
			"auto is shortest for a DFA or Mealy machine's model, and otherwise test").
		OneOf(param.Auto, "shortest", "random", "test", "w", "wp"),
	param.Int("probe.extra_states", 2, "states beyond the model's that the teachers w and wp rule out").
		Between(0, 30),
	param.Int("probe.budget", 0, "the most resets plus symbols; 0 for no bound").AtLeast(0),
	param.Int("probe.max_states", active.BlackBoxStates,
		"give up past this many states; auto is 1000 unless the target is a DFA or Mealy machine's model").
		AtLeast(1).Automatic(),
	param.Int("probe.tests", 1,
		"tests that the teacher test runs on each hypothesis; "+
			"auto goes by its size and by how hard it was to reach").AtLeast(1).Automatic(),
	param.Bool("probe.prefix_closed", false,
		"promise that every prefix of an accepted word is accepted, which saves queries"),
}

// AffectsResults is false for the keys that change how a run goes, but not what it finds.
func AffectsResults(key string) bool {
	switch key {
	case "jobs", "json", "quiet", "tables", "out", "sdk", "plugin_patience", "executor":
		return false
	}
	return !strings.HasPrefix(key, "slurm.")
}

// sections lists the sections of [Keys], such as learn and probe.
func sections() []string {
	var names []string
	for _, key := range Keys.Names() {
		section, _, hasSection := strings.Cut(key, ".")
		if hasSection && !slices.Contains(names, section) {
			names = append(names, section)
		}
	}
	return names
}
