"""A ReLU can tip over between two summaries of the large variables, and move the loss before they show it."""

import gzip
import json

import pytest

from tf1_graph.compare.diff import Comparison
from tf1_graph.compare.tolerance import Tolerances
from tf1_graph.compare.traces import Trace

SUMMARISED_AT = (1, 20, 40, 60)


@pytest.fixture
def first_difference(tmp_path):
    def trace(name, rounding=0.0, weights_off=0.0, loss_off=0.0, kinks=True, feed=7):
        """The last four take effect at update 25."""
        variable = {"name": "w", "label": None, "dtype": "float32", "trainable": True, "random": False}
        site = {"file": "lab.py", "line": 1, "random": None, "kinks": kinks}

        def weights(update, off):
            return {"1": {"shape": [100], "sums": [(1 + update / 100) * (1 + off)] * 64}}

        lines = [
            {"format": "tf1_graph trace", "version": 1, "arguments": [], "seed": 0},
            {**variable, "variable": 1, "shape": [100]},
            {**site, "site": 0, "kind": "init", "fetches": [], "feeds": []},
            {**site, "site": 1, "kind": "update", "fetches": [["loss:0", None, False]], "feeds": ["x"]},
            [0, [], [], weights(0, 0)],
        ]
        for update in range(1, 61):
            late = update >= 25
            changes = weights(update, rounding + late * weights_off) if update in SUMMARISED_AT else {}
            lines.append([1, [feed if late else 7], [(1 + late * loss_off) / update**0.1], changes])
        lines.append({"end": "finished", "seconds": 0})
        (tmp_path / name).write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
        return Trace(tmp_path / name)

    def compare(tolerances=None, **changes):
        pair = trace("a", kinks=changes.get("kinks", True)), trace("b", **changes)
        found = Comparison(*pair, tolerances or Tolerances()).outcome().difference
        return found and (found.update, found.tensor)

    return compare


TIPPED = {"rounding": 3e-7, "weights_off": 5e-4, "loss_off": 1e-3}


def test_a_loss_that_the_next_summary_explains_is_rounding(first_difference):
    assert first_difference(**TIPPED) is None


@pytest.mark.parametrize(
    "change",
    [
        {"weights_off": 0.0},
        {"weights_off": 0.5},
        {"loss_off": 0.1},
        {"rounding": 0.0},
        {"kinks": False},
        {"feed": 8},
        {"tolerances": Tolerances(allow_drift=False)},
    ],
    ids=str,
)
def test_any_other_is_named_at_its_own_call(first_difference, change):
    assert first_difference(**TIPPED | change) == (25, "loss:0")
