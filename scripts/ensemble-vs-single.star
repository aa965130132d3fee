"""Thesis, Table 1: a single model against ensembles, on sparse and dense training sets."""

load("@flexgo/lib/thesis.star", "SHAPES", "alergia", "excess", "machines", "spread")

RUNS = param("runs", 50, "training sets of each size")
MEMBERS = param("members", 20, "models in an ensemble")
RANDOMNESS = param("randomness", [1.5, 3.0], "the thesis's r, one ensemble for each")

def trial(cell):
    machine, size = cell
    tree = pta.build(machine["target"].sample(size))
    scores = {"single": excess(alergia(tree), machine)}
    for r in RANDOMNESS:
        scores[fmt("ensemble r=%g", r)] = excess(alergia(tree, MEMBERS, r), machine)
    scores["flexgo default"] = excess(ensemble.learn(tree, members = MEMBERS), machine)
    return scores

def main():
    print("Perplexity above the optimum, in percent: mean ± deviation of %d runs.\n" % RUNS)
    rows = []
    for machine in machines(SHAPES):
        for size in machine["sizes"]:
            row = {"machine": machine["name"], "traces": size, "optimum": metrics.optimum(machine["test"], machine["target"])}
            rows.append(row | spread(parallel.map(trial, [(machine, size)] * RUNS)))
    report.table("ensemble-vs-single", rows)
