"""Learn an ensemble, prune it, and compare it with a single model.

It needs no data: it draws traces from a random machine. To use your own, give
--set train=FILE, and a fifth of them are held out for the comparison.
"""

TRAIN = param("train", None, "a trace file to use instead of generated traces")
MEMBERS = param("members", 100, "models to learn")
KEEP = param("keep", 20, "models to keep")

def main():
    if TRAIN:
        target = None
        train, test = traces.split(traces.read(TRAIN), share = 0.8)
    else:
        target = generate.pfa(states = 12, alphabet = 6)
        train, test = target.sample(1000), target.sample(2000, unique = True)
    print("Learning from %d traces, testing on %d others.\n" % (len(train), len(test)))

    tree = pta.build(train)
    forest = ensemble.learn(tree, members = MEMBERS)
    candidates = {
        "single alergia model": merge.learn(tree, heuristic = "alergia"),
        "single model": merge.learn(tree),
        "ensemble of %d" % MEMBERS: forest,
        "pruned to %d" % KEEP: ensemble.prune(forest, keep = KEEP),
    }
    if target:
        candidates["the true machine"] = target

    rows = []
    for name, model in candidates.items():
        row = {"model": name, "bits a trace": metrics.bits(model, test)}
        if target:
            row["perplexity"] = metrics.perplexity(model, test, truth = target)
            row["excess %"] = metrics.excess(model, test, truth = target)
        rows.append(row)
    report.table("quickstart", rows)
    report.model("single model", candidates["single model"])
    print("Lower is better.")
