"""Benchmark: what it costs to learn real protocol implementations, in resets plus symbols."""

load("@flexgo/lib/benchmark.star", "baseline", "folder")

SEEDS = param("seeds", 20, "runs with the teacher test on each model")

def cost(run):
    return run["resets"] + run["symbols"]

def blind(task):
    """Learns with the teacher test, which never looks inside its target."""
    target, seed = task
    run = active.learn(target, teacher = "test", seed = seed)
    right = models.equivalent(run["model"], target)
    return {"right": right, "settled": run["settled"] if right else math.inf, "total": cost(run)}

def main():
    peer = {(row["model"], row["teacher"]): int(row["resets"]) + int(row["symbols"]) for row in baseline("protocols") if row["aalpy_algorithm"] == "Lsharp-ADS"}
    rows = []
    for family in ["TLS", "Bluetooth", "MQTT", "TCP"]:
        for name in files.list(folder("protocols") + "/" + family):
            name = family + "/" + name.removesuffix(".dot")
            if peer and (name, "shortest") not in peer:
                continue
            target = models.read("%s/%s.dot" % (folder("protocols"), name))
            runs = parallel.map(blind, [(target, seed) for seed in range(SEEDS)])
            row = {
                "model": name,
                "states": target.states,
                "shortest": cost(active.learn(target)),
                "until right": round(min(stats.median([r["settled"] for r in runs]), 1e15)),
                "whole run": round(stats.median([r["total"] for r in runs])),
                "right": len([r for r in runs if r["right"]]),
            }
            if peer:
                row |= {"AALpy shortest": peer[(name, "shortest")], "AALpy until right": peer[(name, "random-wp")]}
            rows.append(row)
    report.table("protocols", rows)
    if peer:
        report.table("against AALpy", [{
            "shortest, total": sum([r["shortest"] for r in rows]) / sum([r["AALpy shortest"] for r in rows]),
            "until right, geometric mean": stats.geomean([r["until right"] / r["AALpy until right"] for r in rows]),
        }])
