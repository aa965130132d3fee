"""What the experiments of Łytkowski (2025) share: machines, methods and scores."""

MACHINES = param("machines", [], "machine files to use instead of generated ones: flexgo models, or the thesis's machine.json")
TEST_SIZE = param("test_size", 1000, "distinct test traces")

# The thesis's machines: their states, symbols and mean trace length, and its sparse and dense training sizes for each.
SHAPES = {
    "reber": {"states": 8, "sizes": [35, 80]},
    "random_1": {"states": 10, "alphabet": 5, "length": 30, "sizes": [300, 900]},
    "random_2": {"states": 15, "alphabet": 8, "length": 15, "sizes": [250, 700]},
    "random_3": {"states": 21, "alphabet": 14, "length": 11, "sizes": [350, 1000]},
    "random_4": {"states": 45, "alphabet": 12, "length": 50, "sizes": [150, 600]},
}

def machines(names):
    """Returns the user's machines, or else generates ones like the thesis's of these names."""
    if MACHINES:
        return [_describe(_name_of(path), _read(path)) for path in MACHINES]
    return [_describe(name, _generate(name)) for name in names]

def _generate(name):
    if name == "reber":
        return generate.reber()
    shape = SHAPES[name]
    for _ in range(10000):
        machine = generate.pdfa(states = shape["states"] - 1, alphabet = shape["alphabet"])
        if abs(machine.sample(300).symbols / 300 / shape["length"] - 1) < 0.2:
            return machine
    return fail("found no machine like", name)

def _name_of(path):
    parts = path.removesuffix("/machine.json").split("/")
    return parts[-1].removesuffix(".json")

def _read(path):
    machine = json.decode(files.read(path))
    if "start_state" not in machine:
        return models.read(path)
    return models.pdfa(
        transitions = [(s["id"], t["symbol"], t["target"], t["frequency"]) for s in machine["states"] for t in s["transitions"]],
        ends = {s["id"]: s["final_frequency"] for s in machine["states"]},
        start = machine["start_state"],
    )

def _describe(name, target):
    """Adds a test set, and the training sizes of the thesis's machine that is nearest in size."""
    nearest = min(SHAPES.values(), key = lambda shape: abs(shape["states"] - target.states))
    return {"name": name, "target": target, "test": target.sample(TEST_SIZE, unique = True), "sizes": nearest["sizes"]}

def alergia(tree, members = 1, randomness = 0):
    """Learns as the thesis does: Alergia, with no smoothing."""
    return ensemble.learn(tree, heuristic = "alergia", members = members, randomness = randomness, smoothing = 0)

def excess(model, machine):
    """Returns the percent by which perplexity exceeds the optimum, by the thesis's rule for zeros."""
    return metrics.excess(model, machine["test"], truth = machine["target"], zeros = "mean")

def summarize(trials, methods):
    """Returns a row for each method, with its mean and spread over the trials."""
    scores = {method: [trial[method] for trial in trials] for method in methods}
    return [{"method": m, "excess": stats.mean(s), "deviation": stats.deviation(s), "error": stats.error(s)} for m, s in scores.items()]

def spread(trials):
    """Returns each method's mean ± standard deviation over the trials."""
    return {row["method"]: fmt("%.1f ± %.1f", row["excess"], row["deviation"]) for row in summarize(trials, trials[0])}
