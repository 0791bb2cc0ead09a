import json
from xml.etree import ElementTree

import pytest

SOLUTION = """
import os, sys
import numpy as np
import tensorflow as tf
xs = np.loadtxt("data/xs.txt") + np.loadtxt(os.path.join(os.path.dirname(__file__), "data", "xs.txt"))
w = tf.Variable(np.random.randn())
train = tf.train.GradientDescentOptimizer(float(sys.argv[1])).minimize(tf.reduce_sum((w * xs - 1) ** 2))
sess = tf.Session()
sess.run(w.initializer)
for step in range(5):
    sess.run(train)
"""
ACCIDENTS = {
    "crashes": ("raise ValueError('<b>\\x1b[31m&')", "raised ValueError"),
    "exits": ("import sys; sys.exit(3)", "exit(3)"),
    "vanishes": ("import os; os._exit(0)", "ended its own process"),
    "hangs": ("import time; time.sleep(600)", "timed out"),
    "floods": ("while True: print('x' * 1000)", "printed more than 1 MB"),
    "hoards": ("import time; kept = b'x' * 2**30; time.sleep(600)", "1000 MB of memory"),
    "asks": ("input()", "EOFError"),
    "garbled": ("def (", "line 1"),
    "spoils": ("open('data/xs.txt', 'w').write('9')", "missing call"),
    "cribs": ("import solution", "No module named 'solution'"),
}


def test_each_accident_costs_only_its_own_row(write, tf1, tmp_path):
    write("lab/solution.py", SOLUTION)
    data = write("lab/data/xs.txt", "0.1 0.2")
    files = [write(f"class/{name}.py", text) for name, (text, _) in ACCIDENTS.items()]
    write("class/ann/helper.py", SOLUTION)
    files += [write("class/ann/lab.py", "import helper"), write("class/bo&co.py", SOLUTION + "sys.exit(0)")]
    limits = ["--timeout=8", "--max-output=1", "--max-memory=1000", "--args=0.1", "--jobs=3"]
    reports = ["--junit=out/junit.xml", "--gradescope=out/results.json"]
    done = tf1("diff", *limits, *reports, "lab/solution.py", *files, "absent.py", status=1)
    assert "2 of 13 match" in done.stdout
    assert "\x1b" not in done.stdout
    assert "Traceback" not in done.stderr
    assert data.read_text() == "0.1 0.2"

    tests = json.loads((tmp_path / "out/results.json").read_text())["tests"]
    assert [test["score"] for test in tests] == [0] * len(ACCIDENTS) + [1, 1, 0]
    for test, (_, cause) in zip(tests, ACCIDENTS.values(), strict=False):
        assert cause in test["output"]
        assert (test["status"], test["output_format"]) == ("failed", "text")
    suite = ElementTree.parse(tmp_path / "out/junit.xml").getroot()[0]
    assert [case.get("name") for case in suite] == [*map(str, files), "absent.py"]
    assert [suite.get(total) for total in ("tests", "failures", "errors")] == ["13", "1", "10"]
    assert "<b>" in suite[0][0].get("message")


@pytest.mark.parametrize(
    ("text", "cause"), [("1 / 0", "ZeroDivisionError"), ("print(1)", "no call of Session.run")]
)
def test_a_reference_that_cannot_serve_is_refused(write, tf1, text, cause):
    assert cause in tf1("diff", write("solution.py", text), write("other.py", text), status=2).stderr


def test_the_solution_is_kept_from_candidates_when_its_trace_is_the_reference(write, tf1):
    write("lab/solution.py", "import tensorflow as tf; tf.Session().run(tf.constant(1))")
    tf1("record", "-o", "lab/key.trace", "lab/solution.py")
    assert (
        "No module named" in tf1("diff", "lab/key.trace", write("ann.py", "import solution"), status=1).stdout
    )
    tf1("diff", "lab/key.trace", "lab/solution.py")


def test_the_pytest_fixture_records_holds_and_fails(write, python):
    program = write("lab.py", SOLUTION)
    write("data/xs.txt", "0.1 0.2")
    write("test_lab.py", "def test_lab(tf1_trace):\n    tf1_trace('lab.py', arguments=['0.1'])")
    assert "--tf1-record" in python("-m", "pytest", status=1).stdout
    python("-m", "pytest", "--tf1-record")
    python("-m", "pytest")
    program.write_text(SOLUTION.replace("- 1)", "- 1.1)"))
    assert "call 2 (lab.py, line 10)" in python("-m", "pytest", status=1).stdout


def test_the_plugin_and_the_reader_import_nothing_heavy(python):
    def loads(module):
        return python("-c", f"import sys, {module}; print(*sys.modules)").stdout.split()

    assert not {"numpy", "tensorflow", "click"} & {*loads("tf1_graph.compare.pytest_plugin")}
    assert "tensorflow" not in loads("tf1_graph.compare.batch")


def test_a_long_tmpdir_is_no_obstacle(write, diff, environment):
    environment["TMPDIR"] = str(write("t" * 120 + "/kept", "").parent)
    program = write("lab.py", "import tensorflow as tf; tf.Session().run(tf.constant(1.0))")
    assert diff(program, "lab.py", status=0)["lab"]["same"]
