import ast
import gzip
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from tf1_graph.compare import recorder
from tf1_graph.compare.traces import Trace

STOCK = "import tensorflow.compat.v1 as tf; tf.disable_v2_behavior()"
PROGRAM = """
import random, sys
import numpy as np
import tensorflow as tf
big = tf.Variable(tf.random_normal([100, 10]))
small = tf.Variable(np.random.randn() + random.random() + list({"a", "b", "c", "d", "e"}).index("a"))
train = tf.train.GradientDescentOptimizer(0.01).minimize(tf.reduce_sum(big**2) + small**2)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for step in range(100):
        sess.run(train)
    print("small", sess.run(small), sys.argv[1:])
"""


def records(path):
    return [json.loads(line) for line in gzip.open(path)]


def test_a_trace_holds_the_run_and_twice_gives_the_same(write, tf1, tmp_path):
    write("lab.py", PROGRAM)
    printed = tf1("record", "-o", "a.trace", "lab.py", "--seed", "x").stdout
    tf1("record", "-o", "b.trace", "lab.py", "--seed", "x")
    tf1("record", "--seed=1", "-o", "c.trace", "lab.py")
    assert records(tmp_path / "a.trace")[:-1] == records(tmp_path / "b.trace")[:-1]
    assert "".join(record for record in records(tmp_path / "a.trace") if isinstance(record, str)) == printed
    tf1("diff", "a.trace", "b.trace")
    assert "starts from another value" in tf1("diff", "a.trace", "c.trace", status=1).stdout

    trace = Trace(tmp_path / "a.trace")
    calls = list(trace.calls())
    big, small = trace.variables.values()
    assert (trace.failure, trace.facts["arguments"], trace.facts["device"]) == (None, ["--seed", "x"], "CPU")
    assert [(call.site.kind, call.site.line) for call in calls] == [
        ("init", 8),
        *[("update", 10)] * 100,
        ("read", 11),
    ]
    assert sum(small in call.changes for call in calls) == 101
    assert 20 < sum(big in call.changes for call in calls) < 40
    assert trace.last[big].numbers == pytest.approx(
        np.multiply(calls[0].changes[big].numbers, 0.98**100), abs=1e-4
    )


def test_recording_keeps_few_graphs_alive(write, tf1):
    program = """
        import gc, weakref, tensorflow as tf
        graphs = weakref.WeakSet()
        for _ in range(20):
            with tf.Graph().as_default() as graph, tf.Session() as session:
                graphs.add(graph)
                session.run(tf.Variable(tf.zeros([100])).initializer)
        gc.collect()
        print(len(graphs))
    """
    assert int(tf1("record", "-o", "a.trace", write("lab.py", program)).stdout) <= recorder.MAX_GRAPHS


def test_an_interpreter_of_its_own_gives_the_same_trace(write, tf1):
    write(
        "lab.py",
        PROGRAM.replace("tf.random_normal([100, 10])", "np.random.randn(100, 10).astype('f')").replace(
            "import tensorflow as tf", STOCK
        ),
    )
    tf1("record", "--python", sys.executable, "-o", "stock.trace", "lab.py")
    assert "no difference in 102 calls" in tf1("diff", "stock.trace", "lab.py").stdout


def notebook(*sources):
    cells = [{"cell_type": "code", "metadata": {}, "source": text, "outputs": []} for text in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells})


@pytest.mark.parametrize("where", [[], ["--python", sys.executable]])
def test_callables_and_partial_runs_are_recorded(write, tf1, tmp_path, where):
    program = f"""
        {STOCK}
        w, x = tf.Variable(1.0), tf.placeholder(tf.float32)
        halve, product = tf.assign(w, w / 2), w * x
        with tf.Session() as sess:
            sess.make_callable(w.initializer)()
            sess.make_callable(halve)()
            sess.make_callable([halve], accept_options=True)(tf.RunOptions(), tf.RunMetadata())
            sess.make_callable(product, [x])(8)
            sess.partial_run(sess.partial_run_setup([product], [x]), product, {{x: 12}})
    """
    tf1("record", *where, "-o", "a.trace", write("lab.py", program))
    calls = Trace(tmp_path / "a.trace").calls()
    assert [
        (call.site.kind, call.site.line, [*value.numbers]) for call in calls for value in call.values
    ] == [
        ("update", 6, [0.5]),
        ("update", 7, [0.25]),
        ("read", 8, [2]),
        ("read", 9, [3]),
    ]


def test_a_notebook_on_an_interpreter_of_its_own(write, tf1, tmp_path, environment):
    cells = [
        f"from __future__ import annotations\n% matplotlib inline\n{STOCK}\n!echo 4 > start.txt",
        "%%time\n\nweight: Undefined = tf.Variable(float(open('start.txt').read()))\nsess = tf.Session()",
        "if True:\n    %time sess.run(weight.initializer)\nloss = weight**2\ndisplay('é', sess.run(loss))",
    ]
    write("lab.ipynb", notebook(*cells))
    environment["TMPDIR"] = str(write("temporary/kept", "").parent)
    assert tf1("record", "--python", sys.executable, "-o", "a.trace", "lab.ipynb").stdout.startswith("'é'\n")
    assert not list(tmp_path.glob("temporary/*.json"))
    start, read = Trace(tmp_path / "a.trace").calls()
    assert [(call.site.file, call.site.line) for call in (start, read)] == [
        ("lab.ipynb, cell 3", 2),
        ("lab.ipynb, cell 3", 4),
    ]
    assert (read.site.fetches[0].label, [*read.values[0].numbers]) == ("loss", [16])
    assert "no difference in 2 calls" in tf1("diff", "a.trace", "lab.ipynb").stdout


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("%run other.py", "`%run` needs IPython"),
        ("%%bash\nls", "`%%bash` needs IPython"),
        ("!cp {name} here", "`!cp {name} here` needs IPython"),
        ("files = !ls", "`!ls` needs IPython"),
        ("if x:\n    a\n  b", "unindent"),
    ],
)
def test_a_notebook_that_such_an_interpreter_cannot_run_is_refused(write, tf1, tmp_path, cell, cause):
    write("lab.ipynb", notebook("open('ran', 'w')", cell))
    message = tf1("record", "--python", sys.executable, "-o", "a.trace", "lab.ipynb", status=2).stderr
    assert cause in message and "cell 2" in message
    assert [path.name for path in tmp_path.iterdir()] == ["lab.ipynb"]


def test_only_a_finished_trace_replaces_one(write, tf1, tmp_path):
    old = write("lab.trace", "an earlier trace")
    write("lab.py", PROGRAM + "raise KeyError(7)")
    assert "lab.trace.unfinished" in tf1("record", "-o", "lab.trace", "lab.py", status=1).stderr
    assert old.read_text() == "an earlier trace"
    assert Trace(tmp_path / "lab.trace.unfinished").read_through().failure == "it raised KeyError: 7"
    write("lab.py", PROGRAM)
    tf1("record", "-o", "lab.trace", "lab.py")
    assert Trace(old).read_through().failure is None


def test_a_killed_run_leaves_an_unfinished_trace(write, tmp_path, environment):
    write("lab.py", PROGRAM + "import time; time.sleep(600)")
    command = [sys.executable, "-m", "tf1_graph", "record", "-o", "lab.trace", "lab.py"]
    path = tmp_path / "lab.trace"
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as process:
        try:
            while process.poll() is None and not (
                path.exists() and b'\n"small"' in gzip.decompress(path.read_bytes())
            ):
                time.sleep(0.2)
        finally:
            process.kill()
    trace = Trace(path)
    assert len(list(trace.calls())) == 102
    assert "killed" in trace.failure


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "lab.py", "lab.py"], "cannot be the trace"),
        (["-o", "a.trace", "absent.py"], "cannot read absent.py"),
        (["--python", "no-such-python", "-o", "a.trace", "lab.py"], "cannot run no-such-python"),
        (["--seed=-1", "-o", "a.trace", "lab.py"], "the seed must be"),
    ],
)
def test_bad_input_is_refused_and_writes_nothing(write, tf1, tmp_path, arguments, cause):
    write("lab.py", "print(1)")
    assert cause in tf1("record", *arguments, status=2).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"lab.py": "print(1)"}


def test_a_label_is_the_statements_name_on_whichever_line_the_call_is_placed(write):
    path = write(
        "lab.py",
        """
        weight = variable([2],  # a comment (
                          stddev=0.1)
        layers = {
            "first": variable(
                mean=0),
            "second": variable(),
        }
        print(variable(
            mean=0))
        self.bias = variable()
        """,
    )
    labels = [recorder.label_at([(str(path), line)]) for line in (1, 2, 4, 5, 6, 8, 9, 10, 99)]
    assert labels == ["weight", "weight", "first", "first", "second", None, None, "bias", None]


def test_the_recorder_needs_nothing_that_python_2_lacks():
    nodes = list(ast.walk(ast.parse(Path(recorder.__file__).read_text())))
    assert not [
        node
        for node in nodes
        if isinstance(node, ast.JoinedStr | ast.AnnAssign | ast.NamedExpr | ast.Nonlocal | ast.YieldFrom)
    ]
    assert not [node for node in nodes if getattr(node, "annotation", None) or getattr(node, "returns", None)]
    assert not [node for node in nodes if "tf1_graph" in str(getattr(node, "module", ""))]


@given(
    arrays.arrays(st.sampled_from(["f2", "f4", "f8", "i4", "?"]), arrays.array_shapes(min_dims=0, max_side=4))
)
def test_a_small_tensor_reads_back_exactly(array):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    read = np.array(json.loads(recorder.encode(array), parse_constant=refuse), float)
    np.testing.assert_array_equal(read.astype(array.dtype), array)


@given(st.integers(65, 200_000), st.data())
def test_a_summary_changes_when_two_elements_trade_places(size, data):
    array = np.arange(size, dtype=float)
    first, second = data.draw(st.lists(st.integers(0, size - 1), min_size=2, max_size=2, unique=True))
    before = recorder.sketch(array)
    array[[first, second]] = second, first
    assert np.linalg.norm(recorder.sketch(array) - before) > 1e-5 * abs(first - second)
