"""What a lab declares, and what a run of one gives. Imports nothing heavy, so that listing labs is quick."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tf1_graph.linear.runner import Report
    from tf1_graph.linear.tables import Table


@dataclass(frozen=True)
class Lab:
    name: str
    tutorial: str
    summary: str
    data: str  # a file in data/
    features: tuple[str, ...]
    target: str
    loss: str  # a name in labs.losses
    learning_rate: float
    epochs: int
    batch_size: int | None
    report: Report
    # The tutorial's line, filled in from a State; `index` counts the epochs from 0.
    log: str
    log_when: Callable[[int], bool] = lambda epoch: True
    # From a seeded NumPy generator and the number of features: the weights, then the bias. None: zeros.
    random_start: Callable[[Any, int], list[float]] | None = None
    rate_in_variable: bool = False
    min_max: bool = False
    split: tuple[int, int] | None = None  # rows for training and validation; the rest are for the test


@dataclass(frozen=True)
class Settings:
    """What a user may change. None stands for the lab's own choice."""

    epochs: int | None = None
    learning_rate: float | None = None
    start: tuple[float, ...] | None = None
    seed: int | None = None
    data: Path | None = None
    standardize: bool = False
    logdir: Path | None = None
    checkpoints: Path | None = None


class State(NamedTuple):
    """Where training stood after an epoch."""

    epoch: int
    cost: float
    validation_cost: float | None
    mean_loss: float
    weights: Any  # float32, as fetched
    bias: Any


@dataclass
class Run:
    lab: Lab
    settings: Settings  # with every choice filled in
    table: Table  # scaled, as it was fed
    weights: list[float]
    bias: float
    history: list[float]
    validation_history: list[float]
    states: dict[int, State] = field(repr=False)  # by epoch; a resumed run lacks the earlier ones

    def rows(self, part: str) -> slice:
        return parts(self.lab)[part]

    def predict(self, rows: Any = slice(None)) -> Any:
        return self.table.x[rows] @ self.weights + self.bias


def parts(lab: Lab) -> dict[str, slice]:
    if lab.split is None:
        return {"training": slice(None), "test": slice(None)}
    training, validation = lab.split
    return {
        "training": slice(training),
        "validation": slice(training, training + validation),
        "test": slice(training + validation, None),
    }
