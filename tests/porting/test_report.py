"""`tf1 port` on files, notebooks and folders."""

import json
import os
import re
from pathlib import Path

import pytest

from tf1_graph.errors import InputError
from tf1_graph.porting.report import as_text, read_program

ROOT = Path(__file__).parents[2]


def notebook(*sources):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": "tf.Session()"}]
    cells += [{"cell_type": "code", "metadata": {}, "source": source, "outputs": []} for source in sources]
    return json.dumps({"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": cells})


def test_json_for_a_python_2_script_that_is_not_run(tf1, write, tmp_path):
    write("old.py", "import tensorflow as tf\nopen('ran', 'w')\nprint `1`, \\\n  tf.log(1L)\n")
    use = {"cell": None, "line": 4, "name": "tf.log", "tf2": "tf.math.log", "numbers": "same", "reason": ""}
    assert json.loads(tf1("port", "old.py", "--json").stdout) == {
        "files": [{"path": "old.py", "errors": [], "uses": [use]}],
        "totals": {"files": 1, "files_with_errors": 0, "uses": 1, "change": 0, "may_change": 0},
    }
    assert not (tmp_path / "ran").exists()


def test_it_loads_no_tensorflow(python, write):
    write("course/a.py", "import tensorflow as tf\ntf.Session()")
    write("course/b.ipynb", notebook("import tensorflow as tf", "tf.Session()"))
    done = python("-X", "importtime", "-m", "tf1_graph", "port", "course")
    assert "2 legacy uses in 2 files" in done.stdout
    assert not re.search(r"(?m)\| +(tensorflow|keras|numpy)\b", done.stderr)


def test_a_notebook_has_cells_and_their_own_lines(write):
    cells = [
        "%matplotlib inline\nimport tensorflow as t",
        "\n\nt.log(1)",
        "%%time\n\n!ls\nprint t.ceil(1)",
        "this is no = Python",
        "%%bash\nt.log",
        "x = 1\n%time t.erf(1)",
    ]
    (report,) = read_program(write("a.ipynb", notebook(*cells)))
    assert [use[:3] for use in report.uses] == [(2, 3, "tf.log"), (3, 4, "tf.ceil"), (6, 2, "tf.erf")]
    assert len(report.errors) == 1 and "cell 4, line 1" in report.errors[0]
    assert "cell 2 line 3: tf.log" in as_text([report])


def test_an_unreadable_file_costs_only_its_entry(write, tmp_path):
    good = "import tensorflow as tf\ntf.Session()"
    for name in ("sub/good.py", ".ipynb_checkpoints/a.py", "env/pyvenv.cfg", "env/lib/a.py", "notes.txt"):
        write(name, good)
    broken = {
        "a.py": b"def f(:",
        "b.py": b"# \xff\xfe",
        "c.py": b"x = \0",
        "d.py": b"x = " + b"-" * 50_000 + b"1",
        "e.py": b"# coding: rot13\n",
        "f.ipynb": b"[]",
    }
    for name, content in broken.items():
        (tmp_path / name).write_bytes(content)
    reports = read_program(tmp_path)
    assert {report.path.name: (len(report.errors), len(report.uses)) for report in reports} == {
        **dict.fromkeys(broken, (1, 0)),
        "good.py": (0, 1),
    }
    assert as_text(reports).endswith("6 files could not be read in full.")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_folder_is_not_waited_for(write, tmp_path):
    write("a.py", "")
    os.mkfifo(tmp_path / "b.py")
    assert "not a regular file" in read_program(tmp_path)[1].errors[0]


def test_unusable_input(tf1, write, tmp_path):
    assert (
        tf1("port", "absent.py", status=2).stderr == "tf1: cannot read absent.py: No such file or directory\n"
    )
    with pytest.raises(InputError, match=r"has no \.py or \.ipynb file"):
        read_program(tmp_path)
    write("a.py", "def f(:")
    with pytest.raises(InputError, match=r"a\.py, line 1"):
        read_program(tmp_path)


def test_the_pages_example(write, tmp_path, monkeypatch):
    page = (ROOT / "docs/porting.md").read_text(encoding="utf-8")
    program, output = re.search(r"(?s)\$ cat net.py\n(.*?)\$ tf1 port net.py\n(.*?)\n```", page).groups()
    write("net.py", program)
    monkeypatch.chdir(tmp_path)
    assert as_text(read_program(Path("net.py"))) == output
