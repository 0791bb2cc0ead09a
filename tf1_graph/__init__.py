"""Run TensorFlow 1 graph-mode programs on today's Python and TensorFlow."""

from tf1_graph.errors import InputError
from tf1_graph.legacy.activation import activate

__all__ = ["InputError", "activate"]
