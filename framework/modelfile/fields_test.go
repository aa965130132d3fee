package modelfile_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/automaton"
	"github.com/flexgo/flexgo/framework/ensemble"
	"github.com/flexgo/flexgo/framework/learn"
	"github.com/flexgo/flexgo/framework/modelfile"
	"github.com/flexgo/flexgo/framework/param"
	"github.com/flexgo/flexgo/framework/trace"
	"github.com/flexgo/flexgo/internal/check"
)

// unstoredFields are the exported fields of working types that model files leave out on purpose.
var unstoredFields = []string{"trace.Options.Like", "trace.Options.Warn"}

// A field that is added to a working type is zero in all of fullModels, which fails this test.
// Once it is set there, the test fails until the field is both saved and loaded.
func TestEveryFieldIsSavedAndLoaded(t *testing.T) {
	isSet := make(map[string]bool)
	for _, model := range fullModels() {
		saved := inventory{values: make(map[string]any), isSet: isSet}
		saved.add("model", reflect.ValueOf(model))

		loaded := inventory{values: make(map[string]any), isSet: make(map[string]bool)}
		text := check.Must(modelfile.Encode(model))
		loaded.add("model", reflect.ValueOf(check.Must(modelfile.Decode(text, "m"))))

		for path, want := range saved.values {
			got := loaded.values[path]
			check.That(t, reflect.DeepEqual(got, want), "%s was saved as %v, but loaded as %v", path, want, got)
		}
		check.Equal(t, len(loaded.values), len(saved.values))
	}
	for _, field := range slices.Sorted(maps.Keys(isSet)) {
		check.That(t, isSet[field], "%s is not set in fullModels; set it there, or list it in unstoredFields", field)
	}
}

// An inventory lists all that can be reached from a value through exported fields.
type inventory struct {
	values map[string]any  // by path
	isSet  map[string]bool // by type and field: whether it was ever other than zero
}

func (in inventory) add(path string, value reflect.Value) {
	if alphabet, ok := value.Interface().(*trace.Alphabet); ok && alphabet != nil {
		in.values[path] = alphabet.Names()
		return
	}
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !value.IsNil() {
			in.add(path, value.Elem())
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			in.add(fmt.Sprintf("%s[%d]", path, i), value.Index(i))
		}
	case reflect.Struct:
		in.addFields(path, value)
	default:
		in.values[path] = value.Interface()
	}
}

func (in inventory) addFields(path string, value reflect.Value) {
	for field, fieldValue := range value.Fields() {
		name := value.Type().String() + "." + field.Name
		if !field.IsExported() || slices.Contains(unstoredFields, name) {
			continue
		}
		in.isSet[name] = in.isSet[name] || !fieldValue.IsZero()
		in.add(path+"."+field.Name, fieldValue)
	}
}

// fullModels returns a model of each kind. Between them they set every field that is stored.
func fullModels() []learn.Model {
	alphabet := trace.NewAlphabet("a", "b")
	pdfa := &automaton.PDFA{Alphabet: alphabet, States: twoStates(1), Smoothing: automaton.Smoothing{
		Weight:     2,
		Discount:   0.25,
		Background: &automaton.PDFA{Alphabet: alphabet, States: twoStates(2)},
		Memory:     &automaton.Memory{States: twoStates(3), Weight: 30},
	}}
	members := &ensemble.Ensemble{Members: []automaton.Predictor{pdfa, pdfa}, Weights: []float64{0.5, 3}}
	return []learn.Model{
		{Machine: pdfa, Origin: fullOrigin()},
		{Machine: members},
		{Machine: fullDetector(members)},
		{Machine: &automaton.PFA{Alphabet: alphabet, States: twoStates(4)}},
		{Machine: &automaton.DFA{
			Alphabet:  alphabet,
			Accepting: []bool{false, true},
			Next:      []int32{1, automaton.Missing, 0, 1},
		}},
		{Machine: &automaton.Mealy{
			Inputs:  alphabet,
			Outputs: trace.NewAlphabet("x", "y"),
			Next:    []int32{1, 0, 0, 1},
			Output:  []int32{1, 0, 1, 1},
		}},
	}
}

func twoStates(weight float64) []automaton.State {
	return []automaton.State{
		{End: 0.5, Transitions: []automaton.Transition{{Symbol: 1, Target: 1, Weight: weight}}},
		{End: 7},
	}
}

func fullDetector(members *ensemble.Ensemble) *anomaly.Detector {
	return &anomaly.Detector{
		Ensemble: members,
		Counts: &anomaly.Counts{
			Weights:  []float64{1, 2, 3},
			Profiles: []anomaly.Profile{{Events: []trace.Symbol{1}, Counts: []int32{4}, Traces: 5, Isolation: 6}},
		},
		Precedence: &anomaly.Precedence{Rules: [][]anomaly.Rule{{{Awaits: 1, Surprise: 7}}, {}}},
		Thresholds: anomaly.Scores{anomaly.ViewOrder: 8, anomaly.ViewCounts: 9, anomaly.ViewPrecedence: 10},
		Asked:      0.01,
		Supported:  0.02,
		LeftOut:    []string{"left out"},
		Isolated:   []string{"isolated"},
	}
}

func fullOrigin() *learn.Origin {
	return &learn.Origin{
		Learner:    "bayes",
		Params:     param.Values{"depth": 1, "prior": 2.0},
		Tuned:      []string{"prior"},
		Traces:     3,
		Members:    4,
		Randomness: 5,
		Seed:       6,
		Limits:     learn.Limits{MaxStates: 7, SameSymbol: true},
		Smoothing:  &ensemble.Smoothing{Weight: 8, Discount: -9, Memory: 10, Joint: true},
		Pruner:     "medoids",
		Stopped:    "tested",
		Reading: &trace.Options{
			Format:             trace.CSV,
			OverrulesDetection: true,
			Separator:          ";",
			IDColumn:           "who",
			EventColumn:        "what",
			LifecycleColumn:    "stage",
			UnmarkedStage:      "complete",
			TimeColumn:         "when",
			TraceColumn:        "steps",
			TraceSeparator:     "|",
			WeightColumn:       "count",
			IDPattern:          "job_.",
			Window:             "5",
			WindowStep:         2,
			DateOrder:          "dmy",
			TimeUnit:           "ms",
			Version1:           true,
			Masks:              []string{"secret"},
			KeepFields:         []string{"in"},
			DropFields:         []string{"out"},
			StoresRare:         true,
			Templates:          fullCatalogue(),
		},
	}
}

func fullCatalogue() *trace.Catalogue {
	folds := map[string][]string{"/": {"a"}}
	slots := []trace.Slot{{Name: "path", Detail: 3, Usual: []string{"/a"}, Limit: 8, Folds: folds}}
	slots[0].IsPooled = true
	slots[0].IsNumeric = true
	return &trace.Catalogue{
		Headers:   []string{"time level"},
		Templates: []trace.Template{{Text: "got <*>", Pattern: "got <*>", Slots: slots, Fields: slots}},
		Sealed:    []string{"00"},
		Version1:  []string{"started"},
	}
}

// The round trip would not notice a key that was renamed for both saving and loading.
func TestTheKeysOfAnOrigin(t *testing.T) {
	const slot = `{"name":"path","detail":"forms","usual":["/a"],"pooled":true,"numeric":true,` +
		`"limit":8,"folds":{"/":["a"]}}`
	const want = `"origin":{"learner":"bayes","params":{"depth":1,"prior":2.0},"tuned":["prior"],"traces":3,` +
		`"members":4,"randomness":5,"seed":6,"max_states":7,"same_symbol":true,` +
		`"smoothing":{"weight":8,"discount":-9,"memory":10,"joint":true},"pruner":"medoids",` +
		`"reading":{"format":"csv","overrules_detection":true,"separator":";","id_column":"who",` +
		`"event_column":"what","lifecycle_column":"stage","unmarked_stage":"complete","time_column":"when",` +
		`"trace_column":"steps","trace_separator":"|","weight_column":"count","id_pattern":"job_.","window":"5",` +
		`"window_step":2,"date_order":"dmy","time_unit":"ms","version_1":true,"masks":["secret"],` +
		`"keep_fields":["in"],"drop_fields":["out"],"stores_rare":true,"catalogue":{"headers":["time level"],` +
		`"templates":[{"text":"got <*>","pattern":"got <*>","slots":[` + slot + `],"fields":[` + slot + `]}],` +
		`"sealed":["00"],"version_1":["started"]}},` +
		`"stopped":"tested"}`
	checkSavedWith(t, fullModels()[0], want)
}

func TestTheKeysOfADetector(t *testing.T) {
	const want = `"detector":{"thresholds":[8,9,10],"asked":0.01,"supported":0.02,"left_out":["left out"],` +
		`"isolated":["isolated"],"counts":{"weights":[1,2,3],"profiles":[` + "\n " +
		`{"events":[1],"counts":[4],"traces":5,"isolation":6}]},` +
		`"precedence":{"rules":[[{"awaits":1,"surprise":7}],[]]}}`
	checkSavedWith(t, fullModels()[2], want)
}

func checkSavedWith(t *testing.T, model learn.Model, want string) {
	text := encoded(model)
	check.That(t, strings.Contains(text, want), "%s\nlacks\n%s", text, want)
}
