"""Tests of the traces module, and of the values that it returns."""

load("assert.star", "assert")
load("fixtures.star", "count", "noted")

def numbered(n):
    """Returns n different traces, each labelled with its only symbol."""
    return traces.of([[i] for i in range(n)], labels = range(n))

def assert_labels_follow_traces(sample):
    assert.eq(sample.labels, [trace[0] for trace in sample])

def test_of():
    few = traces.of(["a  b", [], ["GET /", 7], ("c",), ""])
    assert.eq(list(few), [("a", "b"), (), ("GET /", "7"), ("c",), ()])
    assert.eq([type(few), str(few)], ["traces", "<5 traces>"])

def test_of_with_labels():
    few = traces.of(["a"] * 5, labels = [True, False, 7, 0.5, "odd"])
    assert.eq(few.labels, ["1", "0", "7", "0.5", "odd"])

def test_of_relabels_a_copy():
    old = traces.of(["a"], labels = ["old"])
    assert.eq(traces.of(old, labels = ["new"]).labels, ["new"])
    assert.eq(old.labels, ["old"])

def test_of_errors():
    assert.fails(lambda: traces.of(), "missing argument for items")
    assert.fails(lambda: traces.of("a b"), "got string, want traces")
    assert.fails(lambda: traces.of(["a", 1]), "element 1: got int, want a list")
    assert.fails(lambda: traces.of([["a", 1.5]]), "got float, want string")
    assert.fails(lambda: traces.of(["a"], labels = [1, 0]), "there are 2 labels for 1 traces")

def test_fields():
    few = traces.of(["b a", "", "a c b"])
    assert.eq(few.alphabet, ["b", "a", "c"])
    assert.eq(few.ids, ["1", "2", "3"])
    assert.eq(few.labels, [])
    assert.eq(few.symbols, 5)
    assert.eq(dir(few), ["alphabet", "files", "ids", "labels", "lines", "summary", "symbols", "times", "weights"])
    assert.fails(lambda: few.states, "has no .states field or method")

def test_length_and_truth():
    assert.eq([len(traces.of([])), bool(traces.of([]))], [0, False])
    assert.eq([len(traces.of([""])), bool(traces.of([""]))], [1, True])
    assert.fails(lambda: {numbered(1): 1}, "unhashable")

def test_index():
    assert.eq([numbered(3)[0], numbered(3)[-1]], [("0",), ("2",)])
    assert.fails(lambda: numbered(3)[3], "out of range")

def test_slices_are_those_of_a_list():
    five = numbered(5)
    bounds = [None, -9, -2, 0, 3, 9]
    for cell in grid(start = bounds, end = bounds, step = [-2, -1, 1, 3]):
        part = five[cell["start"]:cell["end"]:cell["step"]]
        assert.eq(list(part), list(five)[cell["start"]:cell["end"]:cell["step"]])
        assert_labels_follow_traces(part)

def test_read_plain():
    read = traces.read(harness.write("plain.txt", "open close\n\nopen read close\n"))
    assert.eq(list(read), [("open", "close"), ("open", "read", "close")])

def test_read_with_a_format_and_a_separator():
    path = harness.write("numbers.txt", "2 2\n1 1 a\n0 2 a b\n")
    assert.eq(list(traces.read(path)), [("a",), ("a", "b")])
    assert.eq(traces.read(path).labels, ["1", "0"])
    assert.eq(traces.read(path, format = "plain")[0], ("2", "2"))
    assert.eq(
        list(traces.read(harness.write("bars.txt", "log in|log out\n"), separator = "|")),
        [("log in", "log out")],
    )

def test_read_a_table_in_order_of_time():
    read = traces.read(harness.write("events.csv", "case id,activity,timestamp\nx,close,2\ny,open,3\nx,open,1\n"))
    assert.eq(read.ids, ["x", "y"])
    assert.eq(list(read), [("open", "close"), ("open",)])

def test_read_like_traces_or_a_model():
    harness.write("first.csv", "who,what\nx,open\nx,close\n")
    first = traces.read("first.csv", id_column = "who", event_column = "what")
    second = harness.write("second.csv", "what,who\nread,y\nopen,z\nwrite,y\n")
    for like in [first, merge.learn(first)]:
        read = traces.read(second, like = like)
        assert.eq(read.ids, ["y", "z"])
        assert.eq(list(read), [("read", "write"), ("open",)])

JOBS = """2024-03-01 10:00:01 INFO [job_1] copied 3 files
2024-03-01 10:00:02 ERROR [job_1] copied 0 files
    at Copier.run(Copier.java:17)
2024-03-01 10:00:03 INFO [job_2] finished
"""

def test_lines():
    lines = traces.lines(harness.write("jobs.log", JOBS), id_pattern = r"job_\d+")
    assert.eq([(line["line"], line["entry"], line["id"]) for line in lines[1:]], [
        (2, 2, "job_1"),
        (3, 2, "job_1"),
        (4, 4, "job_2"),
    ])
    assert.eq(lines[1]["template"], "copied <*> files")
    assert.eq(lines[1]["event"], "ERROR copied <*> files")
    assert.eq(traces.lines("jobs.log")[0]["id"], None)
    assert.fails(lambda: traces.lines("jobs.log", format = "plain"), "each line of the file is a whole trace")

def test_templates():
    templates = traces.templates(harness.write("jobs.log", JOBS), mask = ["finished"])
    assert.eq(templates[0], {"count": 2, "events": 2, "template": "copied <*> files", "example": JOBS.split("\n")[0]})
    assert.eq(templates[1]["template"], "<*>")
    assert.eq(traces.templates("jobs.log", mask = "[a-z]{8,9}")[1]["template"], "<*>")
    assert.fails(lambda: traces.templates("jobs.log", mask = ["("]), "mask: error parsing regexp")

def test_read_several_files_and_folders():
    harness.write("logs/a.csv", "case,activity,time\nx,close,2024-01-01 00:00:02\n")
    harness.write("logs/old/b.csv", "case,activity,time\nx,open,2024-01-01 00:00:01\n")
    harness.write("c.csv", "case,activity,time\ny,open,2024-01-01 00:00:03\n")
    assert.eq(list(traces.read("logs")), [("open", "close")])
    read = traces.read(["logs", "c.csv"])
    assert.eq(list(read), [("open", "close"), ("open",)])
    assert.eq(read.files, [["logs/old/b.csv", "logs/a.csv"], ["c.csv"]])
    assert.fails(lambda: traces.read([]), "no file was named")
    assert.fails(lambda: traces.read(7), "got int, want a string or a list of them")
    assert.fails(lambda: traces.read(["logs", 7]), "element 1: got int, want string")

def test_nothing_is_written_into_a_folder_of_traces():
    harness.write("logs/a.txt", "a b\n")
    model = merge.learn(traces.read("logs"))
    assert.fails(lambda: models.write(model, "logs/a.txt"), "it is also an input")
    assert.fails(lambda: models.write(model, "logs/m.json"), "it is in the input folder logs")

def test_read_refuses_the_folder_that_holds_the_results_under_out():
    assert.fails(lambda: traces.read("."), "cannot write out: it is in the input folder .")

EVENTS = """case,activity,time
x,open,2024-01-01T00:00:00.000000001Z
y,open,2024-01-01T00:00:01Z
x,close,2024-01-01T00:00:02Z
"""

NEW_YEAR = 1704067200 * 1000000000

def test_times_and_places():
    read = traces.read(harness.write("events.csv", EVENTS))
    assert.eq(read.times, [[NEW_YEAR + 1, NEW_YEAR + 2000000000], [NEW_YEAR + 1000000000]])
    assert.eq(read.lines, [[2, 4], [3]])
    assert.eq(read.files, [["events.csv"] * 2, ["events.csv"]])
    assert.eq(read.weights, [1, 1])

    plain = traces.read(harness.write("plain.txt", "a b\n\nc\n"))
    assert.eq([plain.times, plain.lines], [[[None, None], [None]], [[1, 1], [3]]])
    made = traces.of(["a", ""])
    assert.eq([made.times, made.files, made.lines], [[[None], []]] * 3)

def test_summary():
    read = traces.read(harness.write("events.csv", EVENTS + ",lost,2024-01-01T00:00:03Z\n"))
    summary = read.summary
    assert.eq([summary["traces"], summary["events"], summary["files"]], [2, 3, ["events.csv"]])
    assert.eq(summary["left_out"], [{"reason": "no id", "rows": 1, "file": "events.csv", "line": 5}])
    assert.eq(summary["reading"]["id_column"], "case")
    assert.contains(summary["text"], "read events.csv as csv")
    assert.eq([read[:1].summary, traces.of(["a"]).summary], [None, None])

def test_read_notes_only_a_change_of_order():
    traces.read(harness.write("events.csv", EVENTS))
    assert.eq(noted(), "")
    traces.read(harness.write("late.csv", EVENTS + "x,read,2024-01-01T00:00:01Z\n"))
    assert.contains(noted(), "sorting changed the order of 1 trace")

def test_read_weights():
    path = harness.write("variants.csv", "steps,n\na>b,3\na,0.5\n")
    read = traces.read(path, trace_column = "steps", trace_separator = ">", weight_column = "n")
    assert.eq([list(read), read.weights], [[("a", "b"), ("a",)], [3, 0.5]])

def test_of_with_times_and_weights():
    few = traces.of(["a b", "c"], times = [[0, None], [-5]], weights = [2, 0.5])
    assert.eq([few.times, few.weights], [[[0, None], [-5]], [2, 0.5]])

def test_of_weighs_a_copy_of_traces_that_were_read():
    read = traces.read(harness.write("events.csv", EVENTS))
    weighted = traces.of(read, weights = [3, 4])
    assert.eq([weighted.weights, read.weights], [[3, 4], [1, 1]])
    assert.eq([weighted.ids, weighted.times, weighted.lines], [read.ids, read.times, read.lines])

def test_of_errors_in_times_and_weights():
    assert.fails(lambda: traces.of(["a"], weights = [1, 2]), "there are 2 weights for 1 traces")
    for weight in [-1, math.inf]:
        assert.fails(lambda: traces.of(["a"], weights = [weight]), "want a finite number that is 0 or more")
    assert.fails(lambda: traces.of(["a"], times = []), "there are 0 lists of times for 1 traces")
    assert.fails(lambda: traces.of(["a"], times = [[1, 2]]), "trace 1 has 1 events but 2 times")
    assert.fails(lambda: traces.of(["a"], times = [[1.5]]), "got float, want an int of nanoseconds")
    assert.fails(lambda: traces.of(["a"], times = [[1 << 63]]), "outside the years")

def unchanged(value):
    return value

def test_details_follow_their_traces_under_out():
    # The only event of each trace is its line, and so are its time in seconds and its weight.
    rows = ["c%d,%d,1970-01-01T00:00:0%dZ\n" % (line, line, line) for line in range(2, 10)]
    path = harness.write("events.csv", "case,activity,time\n" + "".join(rows))
    read = traces.read(path, id_column = "case", event_column = "activity")
    whole = traces.of(read, weights = range(2, 10))
    parts = [whole[::-2], traces.concat([whole[5:], whole[:2]]), traces.bootstrap(whole), traces.distinct(whole)]
    parts += list(traces.split(whole)) + list(traces.folds(whole)[1]) + traces.growing(whole, [3])
    for part in parts + parallel.map(unchanged, parts):
        lines = [int(trace[0]) for trace in part]
        assert.eq(part.weights, lines)
        assert.eq(part.lines, [[line] for line in lines])
        assert.eq(part.times, [[line * 1000000000] for line in lines])
        assert.eq(part.files, [[path]] * len(part))
    assert.eq(parallel.map(unchanged, [read])[0].summary, read.summary)

def test_concat_fills_in_missing_times_and_weights():
    joined = traces.concat([["a"], traces.of(["b"], times = [[7]], weights = [0.5])])
    assert.eq([joined.times, joined.weights], [[[None], [7]], [1, 0.5]])

def test_distinct_adds_up_weights():
    assert.eq(traces.distinct(traces.of(["a", "b", "a"], weights = [1, 2, 0.5])).weights, [1.5, 2])
    assert.eq(traces.distinct(["a", "b", "a"]).weights, [1, 1])

def test_json_warns_when_it_leaves_out_times_or_weights():
    assert.eq(json.encode({"set": [traces.of(["a"])]}), '{"set":[[["a"]]]}')
    assert.eq(noted(), "")
    json.encode({"set": [traces.of(["a"], weights = [2])]})
    assert.contains(noted(), "json.encode leaves out the times and weights")
    json.encode_indent(traces.of(["a"], times = [[2]]))
    assert.contains(noted(), "json.encode_indent leaves out the times and weights")

def test_read_errors():
    path = harness.write("plain.txt", "a b\n")
    assert.fails(lambda: traces.read(), "missing argument for path")
    assert.fails(lambda: traces.read("absent.txt"), "absent.txt: no such file")
    assert.fails(lambda: traces.read(path, like = 1), "got int, want a model or traces")
    assert.fails(lambda: traces.read(path, format = "yaml"), "yaml")
    assert.fails(lambda: traces.read(path, seperator = ","), 'did you mean "separator"?')
    assert.fails(lambda: traces.read(path, format = "abbadingo"), "plain.txt:1")

def test_concat():
    joined = traces.concat([traces.of(["a b"]), ["c b", ""], []])
    assert.eq(list(joined), [("a", "b"), ("c", "b"), ()])
    assert.eq(joined.alphabet, ["a", "b", "c"])
    assert.eq(traces.concat([numbered(2), numbered(1)]).labels, ["0", "1", "0"])
    assert.eq(len(traces.concat([])), 0)

def test_concat_warns_when_it_drops_labels():
    assert.eq(traces.concat([numbered(2), []]).labels, ["0", "1"])
    assert.eq(traces.concat([["a"], ["b"]]).labels, [])
    assert.eq(noted(), "")

    mixed = traces.concat([numbered(2), ["a"]])
    assert.eq([len(mixed), mixed.labels], [3, []])
    assert.contains(noted(), "warning: traces.concat drops the labels")

def test_concat_errors():
    assert.fails(lambda: traces.concat(), "missing argument for sets")
    assert.fails(lambda: traces.concat([numbered(1), 2]), "element 1: got int, want traces")

def test_distinct():
    distinct = traces.distinct(traces.of(["b", "a b", "b", "", "a b", ""], labels = range(6)))
    assert.eq(list(distinct), [("b",), ("a", "b"), ()])
    assert.eq(distinct.labels, ["0", "1", "3"])
    assert.fails(lambda: traces.distinct(1), "got int, want traces")

def test_labelled():
    few = traces.of(["a", "b", "c", "d"], labels = [True, "odd", "1", 0])
    assert.eq(list(traces.labelled(few, 1)), [("a",), ("c",)])
    assert.eq(list(traces.labelled(few, "odd")), [("b",)])

def test_labelled_with_true_and_false():
    few = traces.of(["a", "b", "c"], labels = [True, False, True])
    assert.eq(list(traces.labelled(few, True)), [("a",), ("c",)])
    assert.eq(list(traces.labelled(few, False)), [("b",)])

    spelled = traces.of(["a", "b", "c"], labels = ["True", "false", "1"])
    assert.eq(list(traces.labelled(spelled, True)), [("a",)])
    assert.eq(list(traces.labelled(spelled, False)), [("b",)])

def test_labelled_errors():
    assert.fails(lambda: traces.labelled(numbered(2)), "missing argument for label")
    assert.fails(lambda: traces.labelled(numbered(2), "odd"), 'no trace is labelled "odd"')
    assert.fails(lambda: traces.labelled(["a"], 1), "no labels")

def test_split():
    ten = numbered(10)
    train, test = traces.split(ten, 0.7, seed = 1)
    assert.eq([len(train), len(test)], [7, 3])
    assert.eq(sorted(list(train) + list(test)), list(ten))
    assert.ne(list(train) + list(test), list(ten))
    assert_labels_follow_traces(train)
    assert_labels_follow_traces(test)

def test_split_sizes():
    assert.eq([len(part) for part in traces.split(numbered(10))], [8, 2])
    assert.eq([len(part) for part in traces.split(numbered(10), 0.01)], [1, 9])
    assert.eq([len(part) for part in traces.split(numbered(10), 0.99)], [9, 1])

def test_split_errors():
    assert.fails(lambda: traces.split(numbered(5), 0), "a share between 0 and 1")
    assert.fails(lambda: traces.split(numbered(5), 1), "a share between 0 and 1")
    assert.fails(lambda: traces.split(numbered(1)), "at least two traces")
    assert.fails(lambda: traces.split(numbered(5), seed = "x"), "got string, want int")

def test_folds():
    ten = numbered(10)
    folds = traces.folds(ten, 3)
    assert.eq(sorted([len(test) for _, test in folds]), [3, 3, 4])
    assert.eq(sorted([trace for _, test in folds for trace in test]), list(ten))
    for train, test in folds:
        assert.eq(sorted(list(train) + list(test)), list(ten))
        assert_labels_follow_traces(train)
    assert.eq(len(traces.folds(ten)), 5)

def test_folds_errors():
    assert.fails(lambda: traces.folds(numbered(3), 1), "cannot make 1 folds of 3 traces")
    assert.fails(lambda: traces.folds(numbered(3), k = 4), "cannot make 4 folds of 3 traces")

def test_bootstrap():
    assert.eq([len(traces.bootstrap(numbered(4))), len(traces.bootstrap(numbered(4), 0))], [4, 0])
    drawn = traces.bootstrap(numbered(4), size = 4000, seed = 1)
    assert.eq(len(drawn), 4000)
    assert_labels_follow_traces(drawn)

    # Each count has the deviation √(4000 · 1/4 · 3/4) = 27.
    assert.near([count(drawn, trace) for trace in numbered(4)], [1000] * 4, tolerance = 4 * 27)

def test_bootstrap_errors():
    assert.fails(lambda: traces.bootstrap(numbered(3), -1), "cannot draw -1 of 3 traces")
    assert.fails(lambda: traces.bootstrap(numbered(3), 1 << 40), "cannot draw")
    assert.fails(lambda: traces.bootstrap([], 1), "cannot draw 1 of 0 traces")

def test_growing():
    ten = numbered(10)
    large, none, small, whole = traces.growing(ten, [6, 0, 2, 10])
    assert.eq([len(set(large)), len(none), len(set(small))], [6, 0, 2])
    assert.eq(set(small) - set(large), set())
    assert.eq(sorted(whole), list(ten))

def test_growing_errors():
    assert.fails(lambda: traces.growing(numbered(3)), "missing argument for sizes")
    assert.fails(lambda: traces.growing(numbered(3), 2), "got int, want a list")
    assert.fails(lambda: traces.growing(numbered(3), [2, 4]), "cannot take 4 of 3 traces")
    assert.fails(lambda: traces.growing(numbered(3), [-1]), "cannot take -1 of 3 traces")

def test_only_a_seed_repeats_a_draw():
    many = numbered(50)
    for draw in [
        lambda seed: list(traces.split(many, seed = seed)[0]),
        lambda seed: list(traces.folds(many, seed = seed)[0][1]),
        lambda seed: list(traces.bootstrap(many, seed = seed)),
        lambda seed: list(traces.growing(many, [20], seed = seed)[0]),
    ]:
        assert.eq(draw(1), draw(1))
        assert.ne(draw(1), draw(2))
        assert.ne(draw(None), draw(None))
