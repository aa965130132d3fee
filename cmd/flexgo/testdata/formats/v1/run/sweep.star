RUNS = param("runs", 1)

def trial(i):
    return {"run": i, "draw": generate.integer(0, 1000)}

def main():
    report.table("draws", parallel.map(trial, range(RUNS)))
