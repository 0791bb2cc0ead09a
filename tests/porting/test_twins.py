import ast
import re
from pathlib import Path

import numpy as np
import pytest

from tf1_graph.files import HANDOUTS
from tf1_graph.porting.report import read_program
from tf1_graph.program.api import detect_api, dotted_names

ROOT = Path(__file__).parents[2]
PROGRAMS = sorted(path.name for path in HANDOUTS.glob("*.py"))
NUMBER = r"-?\d+\.?\d*(?:e[-+]\d+)?"
SHORTER = {
    "EPOCHS = 1000": "EPOCHS = 50",
    "EPOCHS = 100": "EPOCHS = 2",
    "EPOCHS = 50": "EPOCHS = 10",
    "STEPS = 2001": "STEPS = 101",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_twin_needs_only_stock_tensorflow_2(name):
    twin = HANDOUTS / "tf2" / name
    tree = ast.parse(twin.read_text(encoding="utf-8"))
    names = set(dotted_names(list(ast.walk(tree))))
    assert {name.partition(".")[0] for name in names} <= {
        "argparse",
        "os",
        "matplotlib",
        "numpy",
        "tensorflow",
        "xlrd",
    }
    assert not any("compat" in name for name in names)
    assert {"tensorflow.Variable", "tensorflow.GradientTape", "tensorflow.function"} <= names
    assert detect_api([tree], twin.parent) == 2
    assert read_program(twin)[0].uses == []


def test_exported_twins_print_the_numbers_of_their_programs(tf1, python, tmp_path):
    tf1("lab", "--export", "handout")
    for path in (tmp_path / "handout").rglob("*.py"):
        lines = path.read_text(encoding="utf-8").split("\n")
        path.write_text("\n".join(SHORTER.get(line, line) for line in lines), encoding="utf-8")
    seeded = Path(__file__).with_name("programs") / "seeded.py"
    old = tf1("run", "--api", "1", seeded, *(f"handout/{name}" for name in PROGRAMS)).stdout
    new = python(seeded, *(f"handout/tf2/{name}" for name in PROGRAMS)).stdout
    assert old.count("==>") == 5
    assert re.sub(NUMBER, "", new) == re.sub(NUMBER, "", old)
    # The last printed digit may round the other way.
    np.testing.assert_allclose(*(np.double(re.findall(NUMBER, text)) for text in (new, old)), 1e-5, 2e-6)


def test_export_keeps_an_edited_twin(tf1, write, tmp_path):
    write("handout/tf2/fire_theft.py", "# mine")
    assert "exists and differs" in tf1("lab", "fire-theft", "--export", "handout", status=2).stderr
    assert not (tmp_path / "handout/fire_theft.py").exists()


def test_the_page_quotes_the_pair_as_it_is():
    page = (ROOT / "docs/porting.md").read_text(encoding="utf-8")
    old, new = re.findall(r"(?s)```python\n(.*?)```", page)[:2]
    assert old in (HANDOUTS / "three_points.py").read_text(encoding="utf-8")
    assert new in (HANDOUTS / "tf2/three_points.py").read_text(encoding="utf-8")
