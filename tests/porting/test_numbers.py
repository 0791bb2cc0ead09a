"""Each claim about changed numbers, held against what real TensorFlow 1.15 computed."""

import json
import re
from pathlib import Path

import numpy as np

from tf1_graph.porting.effects import EFFECTS

PROGRAMS = Path(__file__).with_name("programs")
OLD = dict(map(json.loads, (PROGRAMS / "numbers_in_tf1.out").read_text().splitlines()))
STATISTICS = ("stddev", "uniform", "get_variable")  # the mean and deviation of 40,000 draws
# These stand for no one computation, or share their cause with "seed"; "mnist" needs a download.
WITHOUT_A_CASE = {"unknown", "argument", "draws", "dropout_layer", "mnist"}


def agrees(case, numbers):
    if case.startswith(STATISTICS):
        return np.allclose(numbers, OLD[case], rtol=0, atol=0.03 * OLD[case][1])
    return np.allclose(numbers, OLD[case], rtol=5e-5, atol=1e-6)


def test_the_obvious_port_changes_the_numbers_and_the_advised_one_keeps_them(python):
    new = json.loads(python(PROGRAMS / "numbers_in_tf2.py").stdout)
    ports = new["ports"]
    assert ports.keys() == OLD.keys()
    unchanged = [case for case, (obvious, _) in ports.items() if obvious and agrees(case, obvious)]
    assert unchanged == (["total"] if np.__version__.startswith("1.") else [])
    assert [case for case, (_, right) in ports.items() if right and not agrees(case, right)] == []
    assert new["keras_repeats"] == {"tf.random": False, "keras": True}


def test_each_effect_has_a_case():
    assert {re.sub("/.*", "", case) for case in OLD} == EFFECTS.keys() - WITHOUT_A_CASE
