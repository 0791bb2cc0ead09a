import json

import pytest


@pytest.fixture
def notebook(tf1, write):
    def run_cells(*sources, metadata=None, status=0):
        cells = [{"cell_type": "markdown", "metadata": {}, "source": "# A lab"}]
        cells += [{"cell_type": "code", "metadata": {}, "source": text, "outputs": []} for text in sources]
        document = {"nbformat": 4, "nbformat_minor": 2, "metadata": metadata or {}, "cells": cells}
        return tf1("run", write("lab.ipynb", json.dumps(document)).name, status=status)

    return run_cells


def test_cells_magics_and_values(notebook):
    done = notebook(
        "%tensorflow_version 1.x\n%matplotlib inline\nimport tensorflow as tf\nprint(tf.__version__)",
        "%%capture\nsess = tf.Session(); print('hidden')",
        "",
        "!echo shell",
        "display('shown')\n[sess.run(tf.constant(0.5))]",
        "'silenced';",
    )
    assert (done.stdout.splitlines(), done.stderr) == (["1.15.5", "shell", "'shown'", "[0.5]"], "")


def test_a_tf2_notebook_is_eager_and_each_cells_figure_is_saved(notebook, tmp_path):
    done = notebook(
        "import tensorflow as tf\nimport matplotlib.pyplot as plt\nplt.plot([1]);",
        "plt.plot([2])\nprint(tf.constant(3).numpy(), len(plt.gca().lines))",
    )
    assert done.stdout == "3 1\n"
    assert len(list(tmp_path.glob("figures/lab-*.png"))) == 2


def test_an_error_names_its_cell_and_stops_the_run(notebook):
    done = notebook("print(1)", "x = 0\n1 / x", "print(2)", status=1)
    assert done.stdout == "1\n"
    assert 'File "lab.ipynb, cell 2", line 2, in <module>\n    1 / x' in done.stderr
    assert "IPython" not in done.stderr


def test_a_syntax_error_is_found_before_anything_runs(notebook):
    done = notebook("print(1)", "x = 1\ny = = 2", status=2)
    assert (done.stdout, done.stderr) == ("", "tf1: lab.ipynb, cell 2, line 2: invalid syntax\n    y = = 2\n")


def test_the_exit_status_is_the_notebooks(notebook):
    done = notebook("import sys; sys.exit(3)", "print('after')", status=3)
    assert (done.stdout, done.stderr) == ("", "")


def test_a_space_after_the_percent_sign_is_allowed_as_it_once_was(notebook):
    done = notebook("% matplotlib inline\nx = 7\n%  time y = (x\t% 4)", "print((y\n  % 2))")
    assert done.stdout.splitlines()[-1] == "1"


def test_an_unknown_magic_is_an_error(notebook):
    assert "%nothing" in notebook("%nothing", "print('after')", status=1).stderr


def test_python_2_holds_across_cells(notebook):
    done = notebook("print 7 / 2, range(2)", "7 / 2", "from __future__ import division", "print 7 / 2,")
    assert done.stdout == "3 [0, 1]\n3\n3.5\n"


def test_a_python_2_kernel_decides(notebook):
    assert notebook("print(7 / 2)", metadata={"language_info": {"version": "2.7.12"}}).stdout == "3\n"


def test_the_format_of_2014(tf1, write):
    cell = {"cell_type": "code", "input": ["print 1"], "language": "python", "outputs": [], "metadata": {}}
    document = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    assert tf1("run", write("old.ipynb", json.dumps(document))).stdout == "1\n"
