"""The figure of a fitted model: the fit on the left, the cost curve on the right."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from tf1_graph.linear.scaling import Array
from tf1_graph.linear.tables import Table

MAX_POINTS = 5000  # more would only cover each other


def draw(
    title: str, table: Table, predictions: Mapping[str, Array], curves: Mapping[str, Sequence[float]]
) -> None:
    """Open a pyplot figure. `predictions` has, for each line to compare, a value for each row of `table`."""
    with plt.rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure, (left, right) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
        figure.suptitle(title)
        (_draw_lines if len(table.features) == 1 else _draw_agreement)(left, table, predictions)
    left.legend()
    for label, costs in curves.items():
        right.plot(range(1, len(costs) + 1), costs, label=label, marker="." if len(costs) < 20 else "")
    right.set(xlabel="epoch", ylabel="cost")
    right.xaxis.get_major_locator().set_params(integer=True)
    values = np.concatenate([*curves.values()])
    if values[values > 0].min(initial=np.inf) * 100 < values.max():
        right.set_yscale("log", nonpositive="mask")
    right.legend()


def _shown(table: Table) -> slice:
    return slice(None, None, -(-len(table.y) // MAX_POINTS))


def _draw_lines(axes: Any, table: Table, predictions: Mapping[str, Array]) -> None:
    x = table.x[:, 0]
    axes.plot(
        x[_shown(table)], table.y[_shown(table)], "o", color="0.45", markersize=4, alpha=0.6, label="data"
    )
    ends = [x.argmin(), x.argmax()]
    for (label, predicted), style in zip(predictions.items(), ("-", "--"), strict=False):
        axes.plot(x[ends], predicted[ends], style, linewidth=2, label=label)
    axes.set(xlabel=table.features[0], ylabel=table.target)


def _draw_agreement(axes: Any, table: Table, predictions: Mapping[str, Array]) -> None:
    ends = [table.y.min(), table.y.max()]
    axes.plot(ends, ends, color="0.6", linewidth=1, label="perfect")
    for label, predicted in predictions.items():
        axes.plot(table.y[_shown(table)], predicted[_shown(table)], "o", markersize=4, alpha=0.6, label=label)
    axes.set(xlabel=f"actual {table.target}", ylabel=f"predicted {table.target}")
