package script

import (
	"go.starlark.net/starlark"

	"github.com/flexgo/flexgo/framework/anomaly"
	"github.com/flexgo/flexgo/framework/trace"
)

var anomalyFunctions = []function{
	{
		signature: "anomaly.learn(traces, false_alarms=None, seed=None, **settings)",
		doc:       "Learns a detector from traces that are mostly normal. The settings are as for ensemble.learn.",
		run:       anomalyLearn,
	},
	{
		signature: "anomaly.scores(detector, traces)",
		doc:       "Returns each trace's score. Higher is stranger, and above 1 is anomalous.",
		run:       anomalyScores,
	},
	{
		signature: "anomaly.detect(detector, traces)",
		doc:       "Returns a dict for each trace, with the columns of flexgo detect.",
		run:       anomalyDetect,
	},
}

func anomalyLearn(c *call) (any, error) {
	var set *trace.Set
	var falseAlarms *float64
	var seed *int
	if err := c.unpack(&set, &falseAlarms, &seed); err != nil {
		return nil, err
	}
	if falseAlarms != nil {
		c.settings["false_alarms"] = *falseAlarms
	}
	c.spellLabelSetting(set)
	learning, err := c.pipeline.Learning(nil, c.settings, c.seed(seed))
	if err != nil {
		return nil, err
	}
	return c.pipeline.Detector(c.ctx, learning, nil, set, c.settings)
}

func anomalyScores(c *call) (any, error) {
	_, findings, err := runDetector(c)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(findings))
	for i, finding := range findings {
		scores[i] = finding.Score
	}
	return scores, nil
}

func anomalyDetect(c *call) (any, error) {
	set, findings, err := runDetector(c)
	if err != nil {
		return nil, err
	}
	rows := make([]*starlark.Dict, len(findings))
	for i, finding := range findings {
		rows[i] = newRow(anomaly.Columns, finding.Row(set.ID(i)))
	}
	return rows, nil
}

// runDetector unpacks (detector, traces), and returns the traces with the finding for each.
func runDetector(c *call) (*trace.Set, []anomaly.Finding, error) {
	var detector *anomaly.Detector
	var set *trace.Set
	if err := c.unpack(into(&detector, asMachine[*anomaly.Detector]("detector")), &set); err != nil {
		return nil, nil, err
	}
	findings, err := detector.Detect(c.ctx, set)
	return set, findings, err
}
