"""Thesis, Figure 3: a map of an ensemble's members, with each pruner's choice marked."""

load("@flexgo/lib/thesis.star", "alergia", "excess", "machines")

MEMBERS = param("members", 200, "models to learn")
KEEP = param("keep", 20, "models to keep")
RANDOMNESS = param("randomness", 2.5, "the thesis's r")
SAMPLES = param("samples", 700, "the thesis's k: traces drawn from each model to compare them")
PRUNERS = param("pruners", ["max-imv", "k-medoids", "affinity", "balanced"], "the pruners to show")

def draw(machine):
    forest = alergia(machine["target"].sample(machine["sizes"][0]), MEMBERS, RANDOMNESS)
    h = ensemble.cross_entropy(forest, samples = SAMPLES)
    points = [{"x": x, "y": y, "kind": "member"} for x, y in ensemble.mds(ensemble.distances(h))]

    rows = [{"pruner": "none", "members": MEMBERS, "IMV": ensemble.imv(h), "excess %": excess(forest, machine)}]
    for pruner in PRUNERS:
        kept = ensemble.select(forest, keep = KEEP, pruner = pruner, cross_entropy = h)
        variety = ensemble.imv([[h[a][b] for b in kept] for a in kept])
        rows.append({"pruner": pruner, "members": KEEP, "IMV": variety, "excess %": excess(forest.subset(kept), machine)})
        plot.scatter(
            "model-map-%s-%s" % (machine["name"], pruner),
            points + [dict(points[i], kind = "kept") for i in kept],
            x = "x",
            y = "y",
            by = "kind",
            title = "%s: the %d of %d models that %s keeps" % (machine["name"], KEEP, MEMBERS, pruner),
            xlabel = "first MDS axis (Dis)",
            ylabel = "second MDS axis (Dis)",
        )
    report.table("model-map-" + machine["name"], rows)

def main():
    for machine in machines(["random_3"]):
        draw(machine)
