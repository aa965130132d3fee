"""Thesis, Figure 2 and Table 2: ways of pruning 200 Alergia models to 20."""

load("@flexgo/lib/thesis.star", "alergia", "excess", "machines", "spread")

RUNS = param("runs", 10, "training sets for each machine")
MEMBERS = param("members", 200, "models to learn")
KEEP = param("keep", 20, "models to keep")
RANDOMNESS = param("randomness", 2.5, "the thesis's r")
SAMPLES = param("samples", 700, "the thesis's k: traces drawn from each model to compare them")
PRUNERS = param("pruners", ["random", "max-imv", "k-medoids", "affinity", "balanced"], "the pruners to compare")

def grow(machine):
    """Returns a training tree, a large ensemble of it, and that ensemble's cross entropies."""
    tree = pta.build(machine["target"].sample(machine["sizes"][0]))
    forest = alergia(tree, MEMBERS, RANDOMNESS)
    return tree, forest, ensemble.cross_entropy(forest, samples = SAMPLES)

def compare(forest, h, machine):
    scores = {"all models": excess(forest, machine)}
    for pruner in PRUNERS:
        scores[pruner] = excess(ensemble.prune(forest, keep = KEEP, pruner = pruner, cross_entropy = h), machine)
    return scores

def trial(machine):
    tree, forest, h = grow(machine)
    return compare(forest, h, machine) | {"flexgo default": excess(ensemble.learn(tree, members = KEEP), machine)}

def curve(machine):
    """Prunes the first n models of one ensemble, for growing n."""
    _, forest, h = grow(machine)
    rows = []
    for n in range(KEEP, MEMBERS + 1, max((MEMBERS - KEEP) // 18, 1)):
        scores = compare(forest.subset(range(n)), [row[:n] for row in h[:n]], machine)
        rows += [{"models": n, "method": method, "excess": score} for method, score in scores.items()]
    return rows

def main():
    print("Perplexity above the optimum, in percent: mean ± deviation of %d runs.\n" % RUNS)
    all_machines = machines(["random_1", "random_2", "random_3", "random_4"])
    rows, means = [], {}
    for machine in all_machines:
        trials = parallel.map(trial, [machine] * RUNS)
        rows.append({"machine": machine["name"], "traces": machine["sizes"][0]} | spread(trials))
        for method in trials[0]:
            means.setdefault(method, []).append(stats.mean([t[method] for t in trials]))
    rows.append({"machine": "geometric mean"} | {method: fmt("%.1f", stats.geomean(m)) for method, m in means.items()})
    report.table("pruning", rows)

    for machine in all_machines[-2:]:
        plot.lines(
            "pruning-" + machine["name"],
            curve(machine),
            x = "models",
            y = "excess",
            by = "method",
            title = "%s: pruning to %d models" % (machine["name"], KEEP),
            xlabel = "models learned",
            ylabel = "perplexity above the optimum (%)",
        )
