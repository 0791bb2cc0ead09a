"""Accepts a size such as `labels.max() + 1`, which NumPy 1 made an int64 and NumPy 2 leaves a uint8."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.runtime import internals


def _widened(size: Any) -> Any:
    if type(size) in (list, tuple):
        return [*map(_widened, size)]
    return np.int64(size) if isinstance(size, np.integer) and size.itemsize < 4 else size


def _with_wide_sizes(builder: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    return builder(*map(_widened, args), **{name: _widened(value) for name, value in keywords.items()})


def install() -> None:
    for builder in ("range", "shape_of_draws"):
        internals.intercept_builder(builder, _with_wide_sizes)
