"""The first NaN or infinity in a loss."""

import math
from typing import Any

import numpy as np

from tf1_graph.checks import places
from tf1_graph.checks.places import Place

USUAL_CAUSES = (
    "The usual causes are too high a learning rate, unscaled inputs and log(0);"
    " `tf1 run --explain-nan` names the op that made it"
)


def is_finite(value: Any) -> bool:
    if type(value) is not np.ndarray:
        return math.isfinite(value)
    return math.isfinite(value.item()) if value.size == 1 else bool(np.isfinite(value).all())


def is_spoiled(value: Any) -> bool:
    """Whether a value of any type is, or holds, a NaN or an infinity."""
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "f" and not is_finite(value)


def kind_of(value: Any) -> str:
    return "NaN" if np.isnan(value).any() else "inf" if np.isposinf(value).any() else "-inf"


def bad_data(source: str, value: Any) -> str:
    return f"{source} holds {kind_of(value)}: look for missing values, or a scaling that divides by 0"


def report(place: Place | None, value: Any, moment: str, cause: str, subject: str = "the loss") -> None:
    places.note_at(place, f"{subject} is {kind_of(value)} {moment}. {cause}", "nonfinite loss")
