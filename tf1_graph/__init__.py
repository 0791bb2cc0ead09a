"""Run TensorFlow 1 graph-mode programs on today's Python and TensorFlow."""

import importlib
from typing import TYPE_CHECKING, Any

from tf1_graph.errors import Diverged, InputError
from tf1_graph.legacy.activation import activate

if TYPE_CHECKING:
    from tf1_graph.linear.builders import inference, inputs, loss, train
    from tf1_graph.linear.fitting import Fit, Sgd, fit
    from tf1_graph.linear.runner import Epoch, Training, run_training

__all__ = [
    "Diverged",
    "Epoch",
    "Fit",
    "InputError",
    "Sgd",
    "Training",
    "activate",
    "fit",
    "inference",
    "inputs",
    "loss",
    "run_training",
    "train",
]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext tf1_graph`"""
    activate()


def __getattr__(name: str) -> Any:
    """The names that need TensorFlow are imported on first use."""
    for module in ("builders", "runner", "fitting") if name in __all__ else ():
        members = vars(importlib.import_module(f"tf1_graph.linear.{module}"))
        if name in members:
            return members[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
