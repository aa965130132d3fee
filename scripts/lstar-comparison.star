"""Beam's report, Figures 1 to 7: L* and its variants on random DFAs.

L0* is angluin and L1* is rivest-schapire. Totals weigh every range of sizes
equally, as the report's do; the last range holds few machines.
"""

SCALE = param("scale", 1.0, "the share of the report's trials to run")
LEARNERS = param("learners", ["angluin", "rivest-schapire", "kearns-vazirani", "ttt"], "the learners to compare")

# Each variant is a name and the arguments of active.learn.
PLAIN = {name: {"algorithm": name} for name in LEARNERS}
SEARCHES = {search: {"algorithm": "rivest-schapire", "search": search} for search in ["linear", "binary"]}
BERG = {"angluin, Berg": {"algorithm": "angluin", "prefix_closed": True}, "ttt, Berg": {"algorithm": "ttt", "prefix_closed": True}}
MEASURES = {"q/s": "queries per state", "c/s": "counterexamples per state", "ms": "milliseconds"}

def trial(study):
    """Learns one machine in every variant. Like the report, it redraws after a one-state machine or a wrong model."""
    for _ in range(1000):
        target = generate.dfa(generate.integer(4, 100), prefix_closed = study["prefix_closed"])
        states, seed = target.minimal().states, generate.integer(0, 1 << 62)
        rows = []
        for name, variant in study["variants"].items():
            started = clock()
            run = active.learn(target, teacher = study["teacher"], seed = seed, **variant)
            if models.equivalent(run["model"], target):
                cost = {"q/s": run["queries"] / states, "c/s": run["counterexamples"] / states, "ms": 1000 * (clock() - started)}
                rows.append({"learner": name, "states": states} | cost)
        if states > 1 and len(rows) == len(study["variants"]):
            return rows
    return fail("no machine was learned in every variant")

def study(trials, variants, teacher = "shortest", prefix_closed = False):
    task = {"variants": variants, "teacher": teacher, "prefix_closed": prefix_closed}
    return [row for rows in parallel.map(trial, [task] * max(round(SCALE * trials), 1)) for row in rows]

def means(rows):
    return {key: stats.mean([row[key] for row in rows]) for key in ["states"] + MEASURES.keys()}

def by_size(rows):
    """Returns each learner's means for 2-10 states, 11-20, and so on up to 81+."""
    groups = {}
    for row in rows:
        groups.setdefault((min((row["states"] - 1) // 10, 8), row["learner"]), []).append(row)
    ordered = sorted(groups.items(), key = lambda item: item[0][0])
    return [{"range": tens, "learner": learner, "trials": len(group)} | means(group) for (tens, learner), group in ordered]

def total(name, lines):
    learners = lines[0].keys()[2:]
    return {"states": name, "trials": sum([line["trials"] for line in lines])} | {key: stats.mean([line[key] for line in lines]) for key in learners}

def tabulate(name, rows):
    ranges = by_size(rows)
    for measure in MEASURES:
        table = {}
        for r in ranges:
            label = "81+" if r["range"] == 8 else "%d-%d" % (max(10 * r["range"] + 1, 2), 10 * r["range"] + 10)
            table.setdefault(label, {"states": label, "trials": r["trials"]})[r["learner"]] = r[measure]
        lines = table.values()
        report.table("%s %s" % (name, MEASURES[measure]), lines + [total("total", lines), total("total to 80", lines[:8])])

def draw(plotter, name, rows, measure, title):
    plotter(name, rows, x = "states", y = measure, by = "learner", title = title, xlabel = "states of the minimal DFA", ylabel = MEASURES[measure])

def main():
    standard = study(833, PLAIN)
    draw(plot.lines, "figure-1-queries", by_size(standard), "q/s", "Figure 1: shortest counterexamples")
    draw(plot.lines, "figure-1-counterexamples", by_size(standard), "c/s", "Figure 1: shortest counterexamples")
    draw(plot.scatter, "figure-2", standard, "c/s", "Figure 2: every machine")
    tabulate("figure-3", standard)
    tabulate("figure-4", study(293, PLAIN, teacher = "random"))

    searches = []
    for teacher, trials in [("shortest", 461), ("random", 458)]:
        rows = study(trials, SEARCHES, teacher)
        costs = {search + " q/s": stats.mean([row["q/s"] for row in rows if row["learner"] == search]) for search in SEARCHES}
        searches.append({"teacher": teacher, "trials": len(rows) // len(SEARCHES)} | costs)
    report.table("figure-5", searches)

    closed = study(476, PLAIN | BERG, prefix_closed = True)
    both = [dict(r, learner = r["learner"] + kind) for kind, rows in [("", standard), (", prefix-closed", closed)] for r in by_size(rows) if r["learner"] in PLAIN]
    draw(plot.lines, "figure-6", both, "q/s", "Figure 6: standard and prefix-closed DFAs")
    tabulate("figure-7", closed)
