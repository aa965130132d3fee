package script

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/trace"
)

var tracesFunctions = []function{
	{
		signature: "traces.read(path, like=None, **settings)",
		doc: "Reads a file or a folder, or a list of them as one input. " +
			"The settings are format, separator and those of the read section. " +
			"Given a model or traces as like, it reads as their files were read, with the same templates. " +
			"The result's field summary says how it was read. If sorting changed the order, so does a note.",
		run: tracesRead,
	},
	{
		signature: "traces.lines(path, like=None, **settings)",
		doc: "Says what becomes of each line of a log, as flexgo read --lines does: a list of dicts with the keys " +
			"file, line, id, time, template, event and entry. It needs no id pattern or window.",
		run: tracesLines,
	},
	{
		signature: "traces.templates(path, like=None, **settings)",
		doc: "Lists the templates of a log, the commonest first, as flexgo read --templates does: " +
			"dicts with the keys count, events, template and example.",
		run: tracesTemplates,
	},
	{
		signature: "traces.of(items, labels=None, times=None, weights=None)",
		doc: "Makes traces from a list. Each item is a list of symbols, or a string with spaces between them. " +
			"Any function that takes traces also takes such a list. " +
			"Times and weights are as in the fields of those names. " +
			"Given traces as the items, it keeps whatever is not given, and so can weigh traces that were read. " +
			"Learning needs whole weights; metrics take any.",
		run: tracesOf,
	},
	{
		signature: "traces.concat(sets)",
		doc: "Joins a list of trace sets. If only some have labels, it drops the labels with a warning. " +
			"Times and weights are kept, and a trace without a weight gets 1.",
		run: tracesConcat,
	},
	{
		signature: "traces.distinct(traces)",
		doc:       "Keeps the first copy of each trace. If the traces have weights, it gets the sum of its copies'.",
		run:       tracesDistinct,
	},
	{
		signature: "traces.labelled(traces, label)",
		doc:       `Keeps the traces that have a label. True and False stand for "1" and "0", as in traces.of.`,
		run:       tracesLabelled,
	},
	{
		signature: "traces.split(traces, share=0.8, seed=None)",
		doc:       "Shuffles, and returns that share of the traces and the rest. Neither is empty.",
		run:       tracesSplit,
	},
	{
		signature: "traces.folds(traces, k=5, seed=None)",
		doc:       "Returns k pairs (train, test) for cross-validation. Each trace is tested once.",
		run:       tracesFolds,
	},
	{
		signature: "traces.bootstrap(traces, size=None, seed=None)",
		doc:       "Draws traces with replacement, by default as many as there are.",
		run:       tracesBootstrap,
	},
	{
		signature: "traces.growing(traces, sizes, seed=None)",
		doc:       "Returns a random subset of each size. Each one contains the smaller ones.",
		run:       tracesGrowing,
	},
}

func tracesOf(c *call) (any, error) {
	var given *trace.Set
	var labels []starlark.Value
	var times [][]time.Time
	var weights []float64
	err := c.unpack(&given, &labels, into(&times, asListOf(asListOf(asTime))), into(&weights, asListOf(asWeight)))
	if err != nil {
		return nil, err
	}
	set := *given // The copy leaves the set that the script gave as it is.
	if labels != nil {
		if len(labels) != set.Len() {
			return nil, fmt.Errorf("there are %d labels for %d traces", len(labels), set.Len())
		}
		set.Labels = nil
		for _, label := range labels {
			set.Labels = append(set.Labels, labelText(label))
		}
	}
	if weights != nil {
		if len(weights) != set.Len() {
			return nil, fmt.Errorf("there are %d weights for %d traces", len(weights), set.Len())
		}
		set.Weights = weights
	}
	if times != nil {
		return set.WithTimes(times)
	}
	return &set, nil
}

// asTime takes whole nanoseconds since 1970, or None for the zero time.
func asTime(value starlark.Value) (time.Time, error) {
	if value == starlark.None {
		return time.Time{}, nil
	}
	number, isInt := value.(starlark.Int)
	if !isInt {
		return time.Time{}, wrongType(value, "an int of nanoseconds since 1970, or None")
	}
	nanoseconds, fits := number.Int64()
	if !fits {
		return time.Time{}, fmt.Errorf("%s nanoseconds are outside the years 1678 to 2262", number)
	}
	return time.Unix(0, nanoseconds), nil
}

// asWeight takes a finite number that is 0 or more.
func asWeight(value starlark.Value) (float64, error) {
	weight, err := asNumber(value)
	if err != nil {
		return 0, err
	}
	if weight < 0 || math.IsInf(weight, 1) {
		return 0, fmt.Errorf("got %v, want a finite number that is 0 or more", weight)
	}
	return weight, nil
}

// labelText spells True and False as trace files spell accepted and rejected.
func labelText(label starlark.Value) string {
	accepted, isBool := label.(starlark.Bool)
	if !isBool {
		return toText(label)
	}
	if accepted {
		return "1"
	}
	return "0"
}

// labelIn returns the text by which to look for a label in a set. True and False stand for "1" and "0", as they do
// in traces.of, unless the set has that very word as a label.
func labelIn(set *trace.Set, label starlark.Value) string {
	text := toText(label)
	if slices.ContainsFunc(set.Labels, func(other string) bool { return strings.EqualFold(other, text) }) {
		return text
	}
	return labelText(label)
}

// spellLabelSetting replaces a True or False in the call's setting label with the text that it has in a set.
func (c *call) spellLabelSetting(set *trace.Set) {
	if label, isBool := c.settings["label"].(bool); isBool {
		c.settings["label"] = labelIn(set, starlark.Bool(label))
	}
}

func tracesConcat(c *call) (any, error) {
	var sets []*trace.Set
	if err := c.unpack(into(&sets, asListOf(asTraces))); err != nil {
		return nil, err
	}
	joined := trace.Concat(sets...)
	hasLabels := func(set *trace.Set) bool { return len(set.Labels) > 0 }
	if !hasLabels(joined) && slices.ContainsFunc(sets, hasLabels) {
		c.pipeline.Warn(errors.New("traces.concat drops the labels, because some of the sets have none; " +
			"to keep them, label those sets with traces.of"))
	}
	return joined, nil
}

func tracesDistinct(c *call) (any, error) {
	var set *trace.Set
	if err := c.unpack(&set); err != nil {
		return nil, err
	}
	distinct, indices := set.Distinct()
	if set.Weights == nil {
		return distinct, nil
	}
	distinct.Weights = make([]float64, distinct.Len())
	for i, weight := range set.Weights {
		distinct.Weights[indices[i]] += weight
	}
	return distinct, nil
}

func tracesLabelled(c *call) (any, error) {
	var set *trace.Set
	var label starlark.Value
	if err := c.unpack(&set, &label); err != nil {
		return nil, err
	}
	return set.Labelled(labelIn(set, label))
}

func tracesSplit(c *call) (any, error) {
	var set *trace.Set
	var seed *int
	share := 0.8
	if err := c.unpack(&set, &share, &seed); err != nil {
		return nil, err
	}
	if share <= 0 || share >= 1 || set.Len() < 2 {
		return nil, errors.New("a split needs a share between 0 and 1, and at least two traces")
	}
	cut := int(math.Round(share * float64(set.Len())))
	cut = min(max(cut, 1), set.Len()-1)
	shuffled := set.Shuffled(c.rng(seed))
	return newTuple(shuffled.Slice(0, cut), shuffled.Slice(cut, shuffled.Len())), nil
}

func tracesFolds(c *call) (any, error) {
	var set *trace.Set
	var seed *int
	count := 5
	if err := c.unpack(&set, &count, &seed); err != nil {
		return nil, err
	}
	if count < 2 || count > set.Len() {
		return nil, fmt.Errorf("cannot make %d folds of %d traces", count, set.Len())
	}
	shuffled := set.Shuffled(c.rng(seed))
	folds := make([]starlark.Tuple, count)
	for i := range folds {
		train, test := shuffled.Fold(i, count)
		folds[i] = newTuple(train, test)
	}
	return folds, nil
}

func tracesBootstrap(c *call) (any, error) {
	var set *trace.Set
	var givenSize, seed *int
	if err := c.unpack(&set, &givenSize, &seed); err != nil {
		return nil, err
	}
	size := set.Len()
	if givenSize != nil {
		size = *givenSize
	}
	if size < 0 || size > trace.MaxSymbols || set.Len() == 0 {
		return nil, fmt.Errorf("cannot draw %d of %d traces", size, set.Len())
	}
	return set.Bootstrap(size, c.rng(seed)), nil
}

func tracesGrowing(c *call) (any, error) {
	var set *trace.Set
	var sizes []int
	var seed *int
	if err := c.unpack(&set, &sizes, &seed); err != nil {
		return nil, err
	}
	shuffled := set.Shuffled(c.rng(seed))
	subsets := make([]*trace.Set, len(sizes))
	for i, size := range sizes {
		if size < 0 || size > set.Len() {
			return nil, fmt.Errorf("cannot take %d of %d traces", size, set.Len())
		}
		subsets[i] = shuffled.Slice(0, size)
	}
	return subsets, nil
}
