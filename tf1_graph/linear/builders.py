"""The four parts of a linear model: inputs, inference, loss and train."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.behaviour import ensure_graph_mode
from tf1_graph.runtime.internals import Operation, Tensor

LossKind = Literal["mean_squared", "half_squared", "huber"]


def inputs(features: int | None = None, dtype: Any = "float32") -> tuple[Tensor, Tensor]:
    """Placeholders for a batch of rows: `x`, and the targets `y`.

    `x` holds one number a row, or `features` of them.

    >>> x, y = inputs(12)
    >>> x.shape.as_list(), y.shape.as_list()
    ([None, 12], [None])
    """
    ensure_graph_mode()
    with tf.name_scope("inputs"):
        x = tf.placeholder(dtype, [None] if features is None else [None, features], name="x")
        y = tf.placeholder(dtype, [None], name="y")
    return x, y


def inference(x: Tensor, weights: ArrayLike = 0.0, bias: float = 0.0) -> Tensor:
    """The prediction `x·W + b`, one number a row. Its two variables start at `weights` and `bias`.

    >>> x, _ = inputs()
    >>> prediction = inference(x, weights=2.0, bias=1.0)
    >>> with tf.Session() as sess:
    ...     sess.run(tf.global_variables_initializer())
    ...     sess.run(prediction, {x: [0, 1]}).tolist()
    [1.0, 3.0]
    """
    if x.shape.rank not in (1, 2) or not x.shape[1:].is_fully_defined():
        raise ValueError(f"x must have the shape (rows,) or (rows, features), not {x.shape}")
    start = np.ravel(weights)
    features = x.shape[1:].num_elements()
    if start.size not in (1, features):
        raise ValueError(f"x has {features} features, but there are {start.size} weights")
    with tf.name_scope("inference"):
        w = tf.Variable(np.resize(start, x.shape[1:].as_list()), dtype=x.dtype, name="weights")
        b = tf.Variable(bias, dtype=x.dtype, name="bias")
        return tf.add(x * w if x.shape.rank == 1 else tf.linalg.matvec(x, w), b, name="prediction")


def loss(
    prediction: Tensor, y: Tensor, kind: LossKind = "mean_squared", *, rows: int = 1, delta: float = 1.0
) -> Tensor:
    """One number for the errors `e = prediction - y` of a batch.

    mean_squared   mean(e²)
    half_squared   Σe² / (2·rows), where `rows` is the size of the whole data set
    huber          mean(e²/2 where |e| ≤ delta, else delta·(|e| - delta/2))

    >>> x, y = inputs()
    >>> tf.Session().run(loss(x, y, "huber"), {x: [0, 0], y: [1, 3]}).item()
    1.5
    """
    if rows < 1 or not delta > 0:
        raise ValueError(f"rows and delta must be positive, not {rows} and {delta}")
    with tf.name_scope("loss"):
        error = _difference(prediction, y)
        if kind == "mean_squared":
            return tf.reduce_mean(tf.square(error), name="cost")
        if kind == "half_squared":
            return tf.realdiv(tf.reduce_sum(tf.square(error)), 2.0 * rows, name="cost")
        if kind == "huber":
            near = tf.minimum(tf.abs(error), delta)
            return tf.reduce_mean(near * (tf.abs(error) - near / 2), name="cost")
    raise ValueError(f"the loss must be mean_squared, half_squared or huber, not {kind!r}")


def train(cost: Tensor, optimizer: Any = 0.01) -> Operation:
    """The op that takes one step down `cost`.

    `optimizer` is any of `tf.train`'s, or the rate of plain gradient descent: `W ← W - rate·∂cost/∂W`.

    >>> x, y = inputs()
    >>> train(loss(inference(x), y), tf.train.AdamOptimizer(0.1)).type
    'NoOp'
    """
    if not isinstance(optimizer, tf.train.Optimizer):
        optimizer = tf.train.GradientDescentOptimizer(optimizer)
    with tf.name_scope("train"):
        return optimizer.minimize(cost, name="step")


def _difference(prediction: Tensor, y: Tensor) -> Tensor:
    """`prediction - y`, refusing shapes that would broadcast: now if they are known, else once fed."""
    y = tf.convert_to_tensor(y, prediction.dtype.base_dtype)
    if not prediction.shape.is_compatible_with(y.shape):
        raise ValueError(
            f"the prediction has the shape {prediction.shape} and the target {y.shape}: subtracting them"
            " would broadcast, and compare each prediction with every target"
        )
    # Unlike subtraction, a sum of tensors demands equal shapes when it runs.
    return tf.add_n([prediction, -y], name="error_without_broadcast")
