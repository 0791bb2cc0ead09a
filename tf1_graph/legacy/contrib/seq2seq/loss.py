"""The weighted cross-entropy of a batch of sequences."""

from typing import Any

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Tensor


def sequence_loss(
    logits: Tensor,
    targets: Tensor,
    weights: Tensor,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> Tensor:
    """An average divides by the weights' sum; a "sum" divides by the number of weights that are not 0."""
    ranks = [len(part.shape) for part in (logits, targets, weights)]
    if ranks != [3, 2, 2]:
        raise ValueError(f"logits, targets and weights must have the ranks 3, 2 and 2, not {ranks}")
    averaged = [axis for axis, on in enumerate((average_across_batch, average_across_timesteps)) if on]
    summed = [axis for axis, on in enumerate((sum_over_batch, sum_over_timesteps)) if on]
    if {*averaged} & {*summed}:
        raise ValueError("an axis cannot be both averaged across and summed over")
    cross_entropy = softmax_loss_function or tf.nn.sparse_softmax_cross_entropy_with_logits
    with tf.name_scope(name, "sequence_loss"):
        rows = tf.reshape(logits, [-1, tf.shape(logits)[2]])
        losses = cross_entropy(labels=tf.reshape(targets, [-1]), logits=rows) * tf.reshape(weights, [-1])
        axes = None if 2 in (len(averaged), len(summed)) else averaged or summed
        if axes is not None:
            losses = tf.reshape(losses, tf.shape(logits)[:2])
        if axes == []:
            return losses
        total = tf.reduce_sum(losses, axes)
        size = (
            tf.reduce_sum(weights, axes)
            if averaged
            else tf.cast(tf.count_nonzero(weights, axes), total.dtype)
        )
        return tf.div_no_nan(total, size)
