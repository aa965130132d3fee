"""Benchmark: the default learner's excess perplexity on each PAutomaC problem."""

load("@flexgo/lib/benchmark.star", "baseline", "folder")

def solve(problem):
    path = "%s/%s.pautomac" % (folder("pautomac"), problem)
    started = clock()
    tree = pta.build(traces.read(path + ".train"))
    model = ensemble.learn(tree)
    seconds = clock() - started
    test, truth = traces.read(path + ".test"), path + "_solution.txt"
    single = merge.learn(tree)
    return {
        "problem": problem,
        "excess %": metrics.excess(model, test, truth),
        "seconds": seconds,
        "single excess %": metrics.excess(single, test, truth),
        "single states": single.states,
    }

def main():
    names = files.list(folder("pautomac"))
    problems = sorted([int(name.split(".")[0]) for name in names if name.endswith(".pautomac.train")])
    rows = [solve(problem) for problem in problems]

    published = {int(row["problem"]): row for row in baseline("pautomac")}
    for row in rows:
        peers = published.get(row["problem"])
        if peers:
            row["target"] = "%s of %s" % (peers["target_kind"], peers["target_states"])
            for name, column in [("winner", "winner"), ("FlexFringe", "flexfringe_best_of_4")]:
                row[name + " %"] = 100 * (float(peers[column]) / float(peers["optimum"]) - 1)
    averaged = [key for key, value in rows[0].items() if type(value) == "float"]
    report.table("pautomac", rows + [{"problem": "mean"} | {key: stats.mean([row[key] for row in rows if key in row]) for key in averaged}])
