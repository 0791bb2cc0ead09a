"""Fits a linear model to the user's own table, by training a TF1 graph."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tf1_graph.errors import InputError
from tf1_graph.linear.builders import inference, inputs, loss, train
from tf1_graph.linear.runner import Epoch, run_training
from tf1_graph.linear.scaling import Array, Standardized, Whitening
from tf1_graph.linear.tables import Table, read_table
from tf1_graph.runtime.backend import tf

# On whitened columns the mean squared error is a round bowl, and this rate steps straight to its bottom.
WHITENED_RATE = 0.5
MAX_EPOCHS = 200
SETTLED = 1e-10  # the largest change of a whitened weight in the last epoch


@dataclass(frozen=True)
class Sgd:
    """The tutorials' plain gradient descent: float32, from zero, over the rows in order."""

    learning_rate: float = 0.0001
    epochs: int = 100
    batch_size: int | None = 1
    standardize: bool = False

    def __post_init__(self) -> None:
        check_rate(self.learning_rate)


def check_rate(rate: float) -> None:
    if not 0 < rate < math.inf:
        raise InputError(f"the learning rate must be a positive number, not {rate}")


@dataclass(frozen=True)
class Fit:
    """`target ≈ Σ weights[name]·name + bias`, in the table's own units."""

    weights: dict[str, float]
    bias: float
    final_cost: float  # the mean squared error
    history: list[float]
    converged: bool
    notes: list[str]
    table: Table

    @property
    def rows(self) -> int:
        return len(self.table.y)

    def predict(self, x: ArrayLike) -> Array:
        """The targets for rows of features, in the order of `weights`."""
        rows = np.asarray(x, np.float64).reshape(-1, len(self.weights)) if np.ndim(x) < 2 else np.asarray(x)
        return np.asarray(rows @ [*self.weights.values()] + self.bias)


def fit(
    path: str | Path,
    target: str | None = None,
    features: Sequence[str] | None = None,
    *,
    sgd: Sgd | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    logdir: str | Path | None = None,
    gpu: int | str | None = None,
) -> Fit:
    """Fit `target` (by default the last column) to `features` (by default all other columns of numbers).

    With no `sgd`, this reaches the least-squares line and needs no tuning.
    """
    table = read_table(path, target, features, sheet=sheet, decimal=decimal)
    rows, width = table.x.shape
    if rows <= width:
        raise InputError(f"{path} has {rows} usable rows, but {width} weights and a bias need {width + 1}")
    x, y = Standardized.of(table.x), Standardized.of(table.y)
    if x.is_constant.all():
        raise InputError(f"{path}: every feature is constant ({', '.join(table.features)})")
    whitening = Whitening.of(x.values)
    notes = [*table.notes, *_weak_columns(table, x, y, whitening)]

    if sgd is None:
        weights, bias, history = _descend(x.values @ whitening.matrix, y.values, None, logdir, gpu)
        converged = len(history) < MAX_EPOCHS
        weights, bias = whitening.matrix @ weights * y.scale, bias * y.scale + y.mean
        history = [float(cost * y.scale**2) for cost in history]
    else:
        weights, bias, history = _descend(x.values if sgd.standardize else table.x, table.y, sgd, logdir, gpu)
    if sgd is None or sgd.standardize:
        weights = np.where(x.is_constant, 0.0, weights / x.scale)
        bias -= weights @ x.mean

    errors = table.x @ weights + bias - table.y
    cost = float(errors @ errors) / rows
    if not math.isfinite(cost):
        raise InputError(f"{path}: the values of {table.target!r} are too large to square")
    if sgd is not None:
        # The squared length of the gradient, on whitened columns, is how far the cost can still fall.
        excess = float(np.sum((errors @ x.values @ whitening.matrix / rows) ** 2) + errors.mean() ** 2)
        converged = excess <= 1e-4 * cost + 1e-10 * y.scale**2
        if not converged:
            notes.append(
                f"gradient descent has not converged: the cost can fall to {max(cost - excess, 0):.6g}"
            )
    elif not converged:
        notes.append(f"the weights of {', '.join(table.features)} have not converged in {MAX_EPOCHS} epochs")
    named = dict(zip(table.features, weights.tolist(), strict=True))
    return Fit(named, float(bias), cost, history, bool(converged), notes, table)


def _weak_columns(table: Table, x: Standardized, y: Standardized, whitening: Whitening) -> list[str]:
    collinear = [at for at in whitening.collinear if not x.is_constant[at]]
    findings: list[tuple[Any, str]] = [
        (np.flatnonzero(x.is_constant), "constant, so the data gives no weight for it"),
        (collinear, "collinear, so many weights fit equally well; the smallest are shown"),
        (
            whitening.nearly_collinear,
            "nearly collinear, so a small change of the data moves the weights a lot",
        ),
    ]
    notes = [
        f"{', '.join(table.features[at] for at in which)}: {what}" for which, what in findings if len(which)
    ]
    return notes + [f"{table.target}: the target is constant"] * bool(y.is_constant)


def _descend(
    x_rows: Array, y_rows: Array, sgd: Sgd | None, logdir: str | Path | None, gpu: int | str | None
) -> tuple[Array, Any, list[float]]:
    """Train from zero: as `sgd` says, or in float64 until the weights stop moving."""
    previous = np.zeros(x_rows.shape[1] + 1)

    def has_settled(epoch: Epoch) -> bool:
        now = np.hstack(epoch.session.run(tf.trainable_variables()))
        change, previous[:] = abs(now - previous).max(), now
        return bool(change <= SETTLED)

    plan = sgd or Sgd(WHITENED_RATE, MAX_EPOCHS, batch_size=None)
    with tf.Graph().as_default():
        x, y = inputs(x_rows.shape[1], tf.float32 if sgd else tf.float64)
        cost = loss(inference(x), y)
        training = run_training(
            train(cost, plan.learning_rate),
            cost,
            {x: np.ascontiguousarray(x_rows), y: y_rows},
            epochs=plan.epochs,
            batch_size=plan.batch_size,
            on_epoch=None if sgd else has_settled,
            logdir=logdir,
            gpu=gpu,
        )
    model = np.hstack([*training.variables.values()], dtype=np.float64)
    return model[:-1], model[-1], training.history
