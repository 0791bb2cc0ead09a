"""The runs whose numbers are known, and whether a run of ours holds them."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from tf1_graph.files import DATA
from tf1_graph.labs.catalog import LABS
from tf1_graph.labs.lab import Run, Settings


class Number(NamedTuple):
    epoch: int
    quantity: str  # cost, validation_cost, mean_loss, W or b
    expected: float
    absolute: float = 0.0
    relative: float = 0.0

    def found_in(self, run: Run) -> float:
        state = run.states[self.epoch]
        return float({**state._asdict(), "W": state.weights[0], "b": state.bias}[self.quantity])

    def holds_in(self, run: Run) -> bool:
        return abs(self.found_in(run) - self.expected) <= max(
            self.absolute, self.relative * abs(self.expected)
        )


@dataclass(frozen=True)
class Golden:
    lab: str
    kind: str  # "published" by someone else, "measured" on real TensorFlow, or "computed" in NumPy
    source: str
    settings: Settings
    numbers: list[Number]

    @property
    def headline(self) -> Number:
        """The last cost."""
        costs = [number for number in self.numbers if number.quantity in ("cost", "mean_loss")]
        return max(costs, key=lambda number: number.epoch)

    def misses(self, run: Run) -> list[Number]:
        return [number for number in self.numbers if not number.holds_in(run)]


def _source(log: dict[str, Any]) -> str:
    return f"{log['repo']} at {log['commit'][:8]}, {log['path']}"


def _resumed(log: dict[str, Any], cost: dict[str, float], model: dict[str, float]) -> Golden:
    """The random starts were never published, so such a run goes on from its first printed row."""
    (done, _, *start), *rows = log["rows"]
    numbers = [
        Number(epoch - done, quantity, value, **(cost if quantity == "cost" else model))
        for epoch, *values in rows
        for quantity, value in zip(("cost", "W", "b"), values, strict=True)
    ]
    settings = Settings(epochs=rows[-1][0] - done, start=tuple(start))
    return Golden(log["lab"], "published", _source(log), settings, numbers)


def _published() -> Iterator[Golden]:
    first, second, longer, fire, three = json.loads((DATA / "published.json").read_text(encoding="utf-8"))
    # W and b were printed to six digits, so the start is off by up to 5e-7, and so is each row.
    for log, tolerance in ((first, 2e-7), (second, 2e-7), (longer, 1e-6)):
        yield _resumed(log, cost={"absolute": tolerance}, model={"relative": 1e-5, "absolute": 1e-6})
    yield _resumed(three, cost={"relative": 1e-4, "absolute": 1e-12}, model={"relative": 1e-4})
    numbers = [Number(epoch, "mean_loss", value, relative=1e-5) for epoch, value in fire["rows"]]
    numbers += [Number(100, quantity, value, relative=1e-5) for quantity, value in fire["final"].items()]
    yield Golden("fire-theft", "published", _source(fire), Settings(epochs=100, learning_rate=0.001), numbers)


def _measured(lab: str, first: float, last: float, weight: float, bias: float) -> Golden:
    end = LABS[lab].epochs
    rows = [(1, "cost", first), (end, "cost", last), (end, "W", weight), (end, "b", bias)]
    numbers = [Number(*row, relative=1e-5) for row in rows]
    return Golden(lab, "measured", "the tutorial on TensorFlow 1.15.5", Settings(), numbers)


_BOSTON_START = (
    *(-0.68268394, 0.46075988, 1.6881623, -0.5396729, -0.19736542, 0.2791377),
    *(2.2508974, -0.5394713, 1.3117176, 0.22605142, 2.31412, -1.527099, 0.0),
)


@functools.cache
def goldens() -> list[Golden]:
    boston_costs = [(1, "cost", 462.09), (1, "validation_cost", 271.76)]
    boston_costs += [(50, "cost", 82.650), (50, "validation_cost", 136.222)]
    unordered = [
        *_published(),
        _measured("fire-theft", 94.583313, 48.776844, 1.9992474, 2.4531493),
        _measured("boston-rooms", 26.779895120142466, 23.377732738062384, 4.227867, -11.991145),
        Golden(
            "three-points",
            "published",
            "tutorial 003, from any random start",
            Settings(),
            # Some starts stall near 4e-14.
            [Number(2001, "cost", 0.0, absolute=1e-12), Number(2001, "W", 1.0, relative=1e-5)],
        ),
        Golden(
            "boston-features",
            "computed",
            "NumPy, from the start in hanpiness/history_study at acf436d7",
            Settings(start=_BOSTON_START),
            [Number(*row, relative=1e-4) for row in boston_costs],
        ),
    ]
    return sorted(unordered, key=lambda golden: LABS[golden.lab].tutorial)


def golden_for(run: Run) -> Golden | None:
    """The golden run that has the start and settings of `run`."""
    lab, ours = run.lab, run.settings
    if ours.data or ours.standardize or 1 not in run.states:
        return None
    for golden in goldens():
        theirs = golden.settings
        length_and_rate = (theirs.epochs or lab.epochs, theirs.learning_rate or lab.learning_rate)
        if golden.lab != lab.name or (ours.epochs, ours.learning_rate) != length_and_rate:
            continue
        # With no start of its own, a golden run has the lab's: zeros, or any that it could draw.
        limit = 1.0 if lab.random_start else 0.0
        if ours.start == theirs.start or (not theirs.start and max(map(abs, ours.start or ())) <= limit):
            return golden
    return None
