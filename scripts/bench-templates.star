"""Benchmark: the share of raw log lines that are grouped into templates exactly as Loghub groups them."""

load("@flexgo/lib/benchmark.star", "folder")

def groups(lines):
    """Returns a set with the positions of the lines of each template."""
    positions = {}
    for position, line in enumerate(lines):
        positions.setdefault(line["template"], []).append(position)
    return set([tuple(group) for group in positions.values()])

def main():
    rows = []
    for name in files.list(folder("rawlogs")):
        if name.endswith(".log"):
            path = folder("rawlogs") + "/" + name
            ours = groups(traces.lines(path))
            theirs = groups(traces.lines(path + "_structured.csv", event_column = "EventId", window = "1"))
            rows.append({"log": name, "accuracy": sum([len(g) for g in ours & theirs]) / sum([len(g) for g in theirs])})
    report.table("templates", rows + [{"log": "mean", "accuracy": stats.mean([row["accuracy"] for row in rows])}])
