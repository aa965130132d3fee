"""Benchmark: seconds for the default learner on usual and extreme samples, and on ten times as much."""

SIZES = param("sizes", [100000, 1000000], "traces, or symbols of the one long trace")

def usual(n):
    return generate.pfa(states = 12, alphabet = 16, seed = 3).sample(n)

def identical(n):
    return traces.of(["a b c d e f g h i j"] * n)

def distinct(n):
    return traces.of([list(str(i).elems()) for i in range(n)])

def one_trace(n):
    return traces.of([[str(generate.integer(0, 7)) for _ in range(n)]])

def wide(n):
    steps = [(i, str((7 * i + j) % 50000), (7 * i + j) % 50000, 3) for i in range(50000) for j in range(3)]
    return models.pdfa(steps, {i: 1 for i in range(50000)}).sample(n // 10)

def timed(function, *args, **settings):
    started = clock()
    result = function(*args, **settings)
    return result, clock() - started

def main():
    rows = []
    for name, sample in {"usual": usual, "all identical": identical, "all distinct": distinct, "one long trace": one_trace, "large alphabet": wide}.items():
        for size in SIZES:
            train = sample(size)
            model, learning = timed(ensemble.learn, train)
            row = {"sample": name, "traces": len(train), "symbols": train.symbols, "alphabet": len(train.alphabet)}
            rows.append(row | {"learn": learning, "score": timed(model.log_probs, train)[1]})
    report.table("scale", rows)

    rows = []
    for size in SIZES:
        forest, learning = timed(ensemble.learn, usual(min(SIZES) // 10), members = size // 1000)
        rows.append({"members": size // 1000, "learn": learning, "prune": timed(ensemble.prune, forest, keep = 2)[1]})
    report.table("members", rows)
