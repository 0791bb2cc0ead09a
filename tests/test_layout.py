import ast
import configparser
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "tf1_graph").rglob("*.py"))
LAYERS = ["cli", "labs", "porting", "compare", "program", "linear", "legacy", "checks", "runtime"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if (ROOT / "tf1_graph" / layer).is_dir()])
def test_imports_point_down(layer):
    above = tuple(f"tf1_graph.{name}" for name in LAYERS[: LAYERS.index(layer)])
    files = (ROOT / "tf1_graph" / layer).rglob("*.py")
    assert [(path.name, name) for path in files for name in imports(path) if name.startswith(above)] == []


def test_one_package_imports_tensorflow():
    importers = {path for path in SOURCES for name in imports(path) if re.match(r"tensorflow\b", name)}
    outside = [path.name for path in importers if path.parent.name != "internals"]
    assert outside == ["recorder.py"]  # which also runs without us, on real 1.15


def test_every_package_is_shipped():
    metadata = configparser.ConfigParser()
    metadata.read(ROOT / "setup.cfg")
    packages = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCES}
    assert packages <= set(metadata["options"]["packages"].split())
