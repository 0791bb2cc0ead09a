"""The losses that labs name. Each takes the prediction, the target and the number of training rows."""

from collections.abc import Callable

from tf1_graph.linear.builders import loss
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


def mistaken_broadcast_loss(prediction: Tensor, y: Tensor, rows: int) -> Tensor:
    """Tutorial 004's: a column minus a row, which sets each prediction against every target."""
    with tf.name_scope("mistaken_broadcast_loss"):
        return tf.reduce_mean(tf.square(tf.expand_dims(prediction, 1) - y), name="cost")


LOSSES: dict[str, Callable[[Tensor, Tensor, int], Tensor]] = {
    "mean_squared": lambda prediction, y, rows: loss(prediction, y),
    "half_squared": lambda prediction, y, rows: loss(prediction, y, "half_squared", rows=rows),
    "mistaken_broadcast": mistaken_broadcast_loss,
}
