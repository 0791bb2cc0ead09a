"""What each tutorial gets wrong, and the right figure, computed from the data of the run."""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tf1_graph.errors import Diverged
from tf1_graph.labs.lab import Run
from tf1_graph.labs.running import run_lab


class Erratum(NamedTuple):
    mistake: str
    right: str
    figures: dict[str, Any]
    right_label: str  # of the better predictions, in the plot
    right_predictions: Any


class _Line(NamedTuple):
    weights: list[float]
    bias: float
    cost: float
    predictions: Any


def _least_squares(run: Run) -> _Line:
    rows = run.rows("training")
    design = np.column_stack([run.table.x, np.ones(len(run.table.y))])
    solution = np.linalg.lstsq(design[rows], run.table.y[rows], rcond=None)[0]
    predictions = design @ solution
    return _Line(solution[:-1].tolist(), float(solution[-1]), _mean_squared(run, predictions), predictions)


def _mean_squared(run: Run, predictions: Any) -> float:
    return float(np.mean((predictions - run.table.y)[run.rows("training")] ** 2))


def _against_least_squares(mistake: str, halved: bool = False) -> Callable[[Run], Erratum]:
    def erratum(run: Run) -> Erratum:
        best, scale = _least_squares(run), 2 if halved else 1
        figures = {
            "weights": best.weights,
            "bias": best.bias,
            "cost": best.cost / scale,
            "trained_cost": _mean_squared(run, run.predict()) / scale,
        }
        weight, bias, cost = (
            round(value, 12) + 0.0 for value in (*best.weights, best.bias, best.cost / scale)
        )
        right = (
            f"Least squares gives W {weight:.6f}, b {bias:.6f}, {'cost' if halved else 'mean squared error'}"
            f" {cost:.6g}; the trained line has {figures['trained_cost']:.6g}."
        )
        return Erratum(mistake, right, figures, "least squares", best.predictions)

    return erratum


def _broadcast(run: Run) -> Erratum:
    best = _least_squares(run)
    floor = float(run.table.y[run.rows("training")].var())
    figures: dict[str, Any] = {
        "variance": floor,
        "weights": best.weights,
        "bias": best.bias,
        "cost": best.cost,
    }
    mistake = (
        "The tutorial subtracts shape (n,) from (n, 1), a broadcast that sets each prediction against every"
        f" target. So it fits each batch's mean, and cannot get below var(y) = {floor:.3f}. It also scales"
        " with the test rows included, and on a 14-column file it trains on LSTAT."
    )
    right = f"Least squares on the training rows gives {best.cost:.3f}."
    try:
        settings = dataclasses.replace(run.settings, logdir=None, checkpoints=None)
        mended = run_lab(dataclasses.replace(run.lab, loss="mean_squared"), settings)
    except Diverged:
        return Erratum(mistake, right, figures, "least squares", best.predictions)
    costs = mended.history[-1], mended.validation_history[-1]
    figures["mended_cost"], figures["mended_validation_cost"] = costs
    right = f"With only the shapes mended: {costs[0]:.3f} on training, {costs[1]:.3f} on validation. {right}"
    return Erratum(mistake, right, figures, "shapes mended", mended.predict())


ERRATA: dict[str, Callable[[Run], Erratum]] = {
    "seventeen-points": _against_least_squares(
        "The tutorial stops well short of the minimum, and prints and plots inside its loop over the rows.",
        halved=True,
    ),
    "fire-theft": _against_least_squares(
        "The tutorial reports one row's loss as the epoch's, builds a new training op at every step,"
        " and leaves inference() without its parameter."
    ),
    "boston-rooms": _against_least_squares(
        "The tutorial's running loss is below what any fixed line can reach, because the line chases"
        " neighbouring rows as it is updated."
    ),
    "three-points": _against_least_squares("The tutorial's closing comment promises W 0.1, b 0.3."),
    "boston-features": _broadcast,
}
