"""Where the benchmarks find their data."""

DATA = param("data", None, "the folder of benchmark data")
BASELINES = param("baselines", None, "a folder of other tools' results, to show beside flexgo's")

def folder(name):
    """Returns the folder of a data set, whether data names it or the folder above."""
    if not DATA:
        fail("name the data folder with --set data=DIR")
    return DATA + "/" + name if name in files.list(DATA) else DATA

def baseline(name):
    """Returns the rows of a baseline's CSV file as dicts, or none."""
    if not BASELINES:
        return []
    lines = [line.split(",") for line in files.read("%s/%s.csv" % (BASELINES, name)).splitlines() if line]
    return [dict(zip(lines[0], line)) for line in lines[1:]]
