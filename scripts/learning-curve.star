"""Thesis, Figure 1: a single model and an ensemble as the training set grows."""

load("@flexgo/lib/thesis.star", "alergia", "excess", "machines", "summarize")

RUNS = param("runs", 50, "training sets of each size")
SIZES = param("sizes", list(range(50, 1001, 50)), "training sizes")
MEMBERS = param("members", 20, "models in an ensemble")
RANDOMNESS = param("randomness", 1.5, "the thesis's r")

def run(machine):
    """Scores each method on one growing training set."""
    scores = []
    for train in traces.growing(machine["target"].sample(max(SIZES)), SIZES):
        tree = pta.build(train)
        scores.append({
            "Alergia, single": excess(alergia(tree), machine),
            "Alergia, ensemble": excess(alergia(tree, MEMBERS, RANDOMNESS), machine),
            "flexgo default": excess(ensemble.learn(tree, members = MEMBERS), machine),
        })
    return scores

def main():
    for machine in machines(["random_2"]):
        runs = parallel.map(run, [machine] * RUNS)
        rows = []
        for i, size in enumerate(SIZES):
            trials = [scores[i] for scores in runs]
            rows += [dict({"traces": size}, **row) for row in summarize(trials, trials[0])]
        name = "learning-curve-" + machine["name"]
        report.table(name, rows)
        plot.lines(
            name,
            [dict(row, excess = max(row["excess"], 0.001)) for row in rows],
            x = "traces",
            y = "excess",
            by = "method",
            error = "error",
            log_y = True,
            title = "%s: mean and standard error of %d runs" % (machine["name"], RUNS),
            xlabel = "training traces",
            ylabel = "perplexity above the optimum (%)",
        )
