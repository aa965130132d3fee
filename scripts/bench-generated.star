"""Benchmark: the default learner against Alergia ensembles on freshly generated targets."""

RUNS = param("runs", 6, "targets of each kind")

def distribution(cell):
    shape = {"states": cell["states"], "alphabet": cell["alphabet"]}
    target = generate.pdfa(**shape) if cell["deterministic"] else generate.pfa(**shape)
    tree, test = pta.build(target.sample(cell["traces"])), target.sample(1000, unique = True)
    return {
        "alergia": metrics.excess(ensemble.learn(tree, heuristic = "alergia"), test, target),
        "likelihood-ratio": metrics.excess(ensemble.learn(tree, heuristic = "likelihood-ratio"), test, target),
        "default": metrics.excess(ensemble.learn(tree), test, target),
    }

def language(_index):
    _, train, test = generate.abbadingo(states = 64, train = 4456)
    return {name: metrics.accuracy(merge.learn(train, heuristic = name), test) for name in ["edsm", "rpni"]}

def main():
    rows = []
    for cell in grid(deterministic = [True, False], states = [12, 40], alphabet = [4, 16], traces = [300, 5000]):
        trials = parallel.map(distribution, [cell] * RUNS)
        row = cell | {name + " %": stats.mean([t[name] for t in trials]) for name in trials[0]}
        rows.append(row | {"times below alergia": row["alergia %"] / row["default %"]})
    report.table("generated", rows)

    trials = parallel.map(language, range(5 * RUNS))
    report.table("abbadingo", [
        {"heuristic": name, "problems": len(trials), "solved to 99%": len([t for t in trials if t[name] >= 0.99])}
        for name in trials[0]
    ])
