"""Benchmark: the default learner's excess perplexity on the thesis's sparse training sets."""

load("@flexgo/lib/benchmark.star", "baseline", "folder")

def solve(task):
    place, name = task
    tree = pta.build(traces.read(place + name))
    excess = metrics.excess(ensemble.learn(tree), traces.read(place + "test.txt"), place + "solution.txt")
    return excess, merge.learn(tree).states

def main():
    published = {(row["machine"], int(row["train_size"])): row for row in baseline("sparse")}
    rows = []
    for machine in files.list(folder("sparse")):
        place = "%s/%s/" % (folder("sparse"), machine)
        names = [name for name in files.list(place) if name.startswith("train-")]
        for size in sorted(set([int(name.split("-")[1]) for name in names])):
            results = parallel.map(solve, [(place, name) for name in names if name.startswith("train-%d-" % size)])
            excess, states = zip(*results)
            row = {"machine": machine, "traces": size, "excess %": stats.mean(excess), "single states": stats.median(states)}
            peers = published.get((machine, size))
            if peers:
                row["target states"] = int(peers["target_states"])
                row["FlexFringe %"] = float(peers["flexfringe_ensemble20_excess_pct"])
                row["times lower"] = row["FlexFringe %"] / row["excess %"]
            rows.append(row)
    averaged = [key for key in ["excess %", "FlexFringe %", "times lower"] if key in rows[0]]
    report.table("sparse", rows + [{"machine": "geometric mean"} | {key: stats.geomean([row[key] for row in rows if key in row]) for key in averaged}])
