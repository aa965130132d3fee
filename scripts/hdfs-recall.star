"""Thesis, Table 3: recall at high precision on HDFS, for its models and flexgo's detector.

The thesis's code takes Normal as the positive class, so its "recall" is the
share of normal traces that pass. The second table has the recall of anomalies.
"""

load("@flexgo/lib/benchmark.star", "folder")

SIZES = param("sizes", [200, 500, 1000, 5000], "training sizes")
RUNS = param("runs", 10, "training sets of each size")
WEIGHT = param("weight", 18.5, "how many normal traces each one of the test sample stands for")
PRECISIONS = param("precisions", [0.99, 0.999, 0.9999], "where recall is read")

def strangeness(train, test):
    """Returns each method's score for each test trace, higher being stranger."""
    tree = pta.build(train)
    forest = ensemble.learn(tree, heuristic = "alergia", members = 200, randomness = 2.5, smoothing = 0)
    models = {
        "single": merge.learn(tree, heuristic = "alergia", smoothing = 0),
        "ensemble": forest.subset(range(20)),
        "max-imv": ensemble.prune(forest, keep = 20, pruner = "max-imv"),
    }
    scores = {name: [-x for x in model.log_probs(test)] for name, model in models.items()}
    return scores | {"detector": anomaly.scores(anomaly.learn(train), test)}

def trial(task):
    pool, size, normal, anomalous = task
    labels = ["normal"] * len(normal) + ["anomaly"] * len(anomalous)
    weights = [WEIGHT] * len(normal) + [1] * len(anomalous)
    results = {}
    for name, scores in strangeness(traces.growing(pool, [size])[0], traces.concat([normal, anomalous])).items():
        passing = [-score for score in scores]
        caught = {"p=%s" % p: metrics.recall_at(scores, labels, "anomaly", p, weights) for p in PRECISIONS}
        caught["best F1"] = metrics.best_f1(scores, labels, "anomaly", weights)
        if name == "detector":
            caught["own F1"] = metrics.f1(scores, labels, "anomaly", 1, weights)
        results[name] = {"passed": {"p=%s" % p: metrics.recall_at(passing, labels, "normal", p, weights) for p in PRECISIONS}, "caught": caught}
    return results

def main():
    pool, normal, anomalous = [traces.read("%s/%s.txt" % (folder("hdfs"), name)) for name in ["normal-train", "normal-test", "anomalous"]]
    print("Estimates, as each normal test trace stands for %s; means of %d runs.\n" % (WEIGHT, RUNS))
    tables = {"passed": [], "caught": []}
    for size in SIZES:
        trials = parallel.map(trial, [(pool, size, normal, anomalous)] * RUNS)
        for name in trials[0]:
            for kind, rows in tables.items():
                rows.append({"traces": size, "model": name} | {key: stats.mean([t[name][kind][key] for t in trials]) for key in trials[0][name][kind]})
    report.table("recall of normal traces (the measure of the thesis)", tables["passed"])
    report.table("recall of anomalies", tables["caught"])
