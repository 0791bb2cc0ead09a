"""The examples in docstrings and in the docs run, and print what they show."""

import doctest
import importlib
from pathlib import Path

import pytest
import tensorflow as tf

ROOT = Path(__file__).parents[1]


@pytest.mark.usefixtures("graph")
@pytest.mark.parametrize("module", ["linear.builders", "legacy.activation"])
def test_docstrings(module):
    module = importlib.import_module(f"tf1_graph.{module}")
    failed, attempted = doctest.testmod(module, extraglobs={"tf": tf, "__name__": "example"})
    assert (failed, attempted > 0) == (0, True)


def test_the_python_api_page(python):
    report = python("-m", "doctest", "-v", ROOT / "docs/python-api.md").stdout
    assert "Trying:" in report and report.endswith("Test passed.\n")
