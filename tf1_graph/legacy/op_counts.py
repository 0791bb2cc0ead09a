"""Keeps a graph's count of ops at what 1.15 would have reached, since a random op's seed is that count.

Where today's builder makes fewer ops, we count the difference. Where it makes other ops, which would have
other gradients too, we build the old ones. tests/reference/graphs.py holds both to real 1.15.
"""

import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.legacy import old_gradients
from tf1_graph.runtime import internals, seeds
from tf1_graph.runtime.backend import stock as tf
from tf1_graph.runtime.internals import Tensor

Builder = Callable[..., Any]


def _counting(extra: Callable[..., int]) -> Builder:
    """A wrapper that counts `extra(...)` more ops, given the builder's own arguments."""

    def wrapper(builder: Builder, *args: Any, **keywords: Any) -> Any:
        result = builder(*args, **keywords)
        if not tf.executing_eagerly():
            seeds.count_extra_ops(tf.get_default_graph(), extra(*args, **keywords))
        return result

    return wrapper


def _split(value: Any = None, num_or_size_splits: Any = None, *_: Any, **__: Any) -> int:
    return isinstance(num_or_size_splits, numbers.Integral | tf.Dimension)


def _flatten(layer: Any, inputs: Tensor) -> int:
    """1.15 read an unknown batch size at run time."""
    return (
        6
        if (inputs.shape.rank or 0) > 1
        and inputs.shape[1:].is_fully_defined()
        and inputs.shape.as_list()[0] is None
        else 0
    )


def _deconvolve(layer: Any, inputs: Tensor) -> int:
    """1.15 worked the output's size out at run time."""
    return (10 if layer.padding == "same" else 14) * bool(inputs.shape[1:].is_fully_defined())


def _fused_batch_norm(layer: Any, *_: Any, training: Any, **__: Any) -> int:
    """Constants for the momentum, and for an empty mean and variance."""
    reads_instead = layer.moving_mean.op.type == "VarHandleOp"
    return 2 * (not reads_instead) if training is True else 1 if training is False else 0


def _gated(tensors: Any, *_: Any, **__: Any) -> int:
    """Fused batch norm had two more gradients to wait for, of its unused mean and variance."""
    op = getattr(next(iter(tensors), None), "op", None)
    return 2 * bool(op and op.type.startswith("FusedBatchNormGrad") and op.get_attr("is_training"))


def _fill_evenly(builder: Builder, shape: Any, *args: Any, **keywords: Any) -> Tensor:
    """1.15 multiplied a list of sizes up to compare it with 1000, and so built ops if one was a tensor."""
    is_tensor = [*map(tf.is_tensor, shape)] if isinstance(shape, list | tuple) else []
    if any(is_tensor) and not tf.executing_eagerly():
        first = is_tensor.index(True)
        factors = [*[False] * bool(first), *is_tensor[first + 1 :]]  # the numbers before it made one
        seeds.count_extra_ops(tf.get_default_graph(), len(factors) + factors.count(False) + 2)
        shape = tf.convert_to_tensor(shape, tf.int32)
    return builder(shape, *args, **keywords)


def _has_known_shape(value: Any) -> bool:
    return not tf.is_tensor(value) or value.shape.is_fully_defined()


def _boolean_mask(builder: Builder, *args: Any, **keywords: Any) -> Tensor:
    """1.15 spent 19 of its 27 ops on the shape. From 2.22 on, a known shape costs none of them."""
    graph = tf.get_default_graph()
    before = graph.version
    masked = builder(*args, **keywords)
    if 0 < graph.version - before < 27:
        seeds.count_extra_ops(graph, 19)
    return masked


def _plain_op(op_type: str, *inputs: str) -> Builder:
    """A call with no more than 1.15's arguments gets its one op, which 1.15 can also load."""

    def wrapper(builder: Builder, *args: Any, **keywords: Any) -> Tensor:
        given = dict(zip(inputs, args, strict=False), **keywords)
        if tf.executing_eagerly() or len(args) > len(inputs) or given.keys() - {"name"} != {*inputs}:
            return builder(*args, **keywords)
        return getattr(tf.raw_ops, op_type)(**given)

    return wrapper


def _linspace(builder: Builder, start: Any, stop: Any, *args: Any, **keywords: Any) -> Tensor:
    """1.15 had it only between two real numbers."""

    def is_scalar(end: Any) -> bool:
        return end.shape.rank == 0 and end.dtype.is_floating if tf.is_tensor(end) else np.ndim(end) == 0

    if is_scalar(start) and is_scalar(stop) and not isinstance(start, numbers.Integral):
        return _plain_op("LinSpace", "start", "stop", "num")(builder, start, stop, *args, **keywords)
    return builder(start, stop, *args, **keywords)


def _norm(
    builder: Builder,
    tensor: Any,
    ord: Any = "euclidean",
    axis: Any = None,
    keepdims: Any = None,
    name: str | None = None,
    keep_dims: Any = None,
) -> Tensor:
    """The plain root of a sum of squares, without today's guard for the gradient at zero."""
    if ord not in ("euclidean", 2) or not isinstance(axis, int | None) or tf.executing_eagerly():
        return builder(tensor, ord, axis, keepdims, name, keep_dims)
    with tf.name_scope(name, "norm"):
        tensor, axes = tf.convert_to_tensor(tensor), None if axis is None else [axis]
        lengths = tf.sqrt(tf.reduce_sum(tensor * tf.conj(tensor), axes, True))
        return lengths if keepdims or keep_dims else tf.squeeze(lengths, axes)


def _random_uniform(
    builder: Builder,
    shape: Any,
    minval: Any = 0,
    maxval: Any = None,
    dtype: Any = tf.float32,
    *args: Any,
    **keywords: Any,
) -> Tensor:
    """An integer 0 now skips the scaling."""
    if isinstance(minval, int) and tf.as_dtype(dtype).is_floating:
        minval = float(minval)
    return builder(shape, minval, maxval, dtype, *args, **keywords)


def _random_gamma(builder: Builder, *args: Any, **keywords: Any) -> Tensor:
    """Today's spends two more ops on broadcasting, before its random op."""
    if not tf.executing_eagerly():
        seeds.count_extra_ops(tf.get_default_graph(), -2)
    return builder(*args, **keywords)


def _all_axes(builder: Builder, x: Any, axis: Any) -> Any:
    is_plain = isinstance(x, tf.Tensor | tf.SparseTensor) or tf.executing_eagerly()
    if axis is None and not is_plain and seeds.is_seeded(tf.get_default_graph()):
        return tf.range(0, tf.rank(x))  # 1.15 did not look at the shape of a variable or of a list
    is_scalar = axis is None and isinstance(x, tf.Tensor) and x.shape.rank == 0
    return tf.constant([], tf.int32) if is_scalar else builder(x, axis)


def _dropout(
    builder: Builder, *, x: Any, rate: Any, noise_shape: Any, uniform_sampler: Builder, **keywords: Any
) -> Tensor:
    """`x · 1/(1 - rate) · mask`, with the scale rounded as it was then."""
    is_usable = 0 < float(rate) < 1 if isinstance(rate, numbers.Real) else tf.is_tensor(rate)
    if tf.executing_eagerly() or not is_usable:
        return builder(x=x, rate=rate, noise_shape=noise_shape, uniform_sampler=uniform_sampler, **keywords)
    with tf.name_scope(keywords["name"], "dropout"):
        x = tf.convert_to_tensor(x, name="x")
        if not x.dtype.is_floating:
            raise ValueError(f"dropout scales its input, so it needs floating point, not {x.dtype.name}")
        rate = tf.convert_to_tensor(rate, x.dtype.base_dtype, name="rate")
        rate.shape.assert_has_rank(0)
        if tf.get_static_value(rate) == 0:
            return x
        draws = uniform_sampler(shape=internals.noise_shape(x, noise_shape), dtype=x.dtype.base_dtype)
        scale, is_kept = 1 / (1 - rate), draws >= rate
        dropped = x * scale * tf.cast(is_kept, x.dtype.base_dtype)
        dropped.set_shape(x.shape)
        return dropped


def _moments(
    builder: Builder,
    x: Any,
    axes: Any,
    shift: Any = None,
    name: str | None = None,
    keep_dims: Any = None,
    keepdims: Any = None,
) -> Any:
    """The variance as the mean squared distance from the mean."""
    if (
        not tf.is_tensor(x)
        or isinstance(x, tf.RaggedTensor)
        or x.dtype.base_dtype not in (tf.float32, tf.float64)
    ):
        return builder(x, axes, shift, name, keep_dims, keepdims)
    with tf.name_scope(name, "moments"):
        mean = tf.reduce_mean(x, axes, True, "mean")
        variance = tf.reduce_mean(tf.squared_difference(x, tf.stop_gradient(mean)), axes, True, "variance")
        return (
            (mean, variance)
            if keep_dims or keepdims
            else (tf.squeeze(mean, axes), tf.squeeze(variance, axes))
        )


def _einsum(builder: Builder, *args: Any, **keywords: Any) -> Tensor:
    """1.15 had no op for it, and spelled it out in transposes and products."""
    is_counted = not tf.executing_eagerly() and seeds.is_seeded(tf.get_default_graph())
    return (internals.einsum_from_parts if is_counted and keywords.keys() <= {"name"} else builder)(
        *args, **keywords
    )


def _tensordot(builder: Builder, *args: Any, **keywords: Any) -> Tensor:
    """Today's leaves out a transpose or a reshape that changes nothing; 1.15 built two and three."""
    graph = tf.get_default_graph()
    before = graph.version
    result = builder(*args, **keywords)
    if tf.executing_eagerly() or not seeds.is_seeded(graph) or result.shape.rank is None:
        return result
    built = [op.type for op in graph.get_operations()[before:]]
    shape = result.shape
    for _ in range(2 - built.count("Transpose")):
        result = tf.transpose(result, list(range(shape.rank)))
    for _ in range(3 - built.count("Reshape")):
        result = tf.reshape(result, tf.shape(result))
        result.set_shape(shape)
    return result


_WRAPPERS: dict[str, Builder] = {
    "all_axes": _all_axes,
    "boolean_mask": _boolean_mask,
    "build_convolution": _counting(lambda layer, *_: {*layer.dilation_rate} == {1}),  # a constant for that
    "clip_by_global_norm": _counting(lambda *_, **__: 1),
    "crop": _counting(lambda image, *_, **__: -12 * _has_known_shape(image)),  # today's reads the shape
    "deconvolve": _counting(_deconvolve),
    "dropout": _dropout,
    "einsum": _einsum,
    "embed": _counting(lambda *_: 1),
    "fill_evenly": _fill_evenly,
    "flatten": _counting(_flatten),
    "fused_batch_norm": _counting(_fused_batch_norm),
    "gate_gradients": _counting(_gated),
    "linspace": _linspace,
    "make_iterator": _counting(lambda *_, **__: 3),  # ops that tuned the pipeline
    "matrix_diag": _plain_op("MatrixDiag", "diagonal"),
    "matrix_diag_part": _plain_op("MatrixDiagPart", "input"),
    "matrix_set_diag": _plain_op("MatrixSetDiag", "input", "diagonal"),
    "moments": _moments,
    "norm": _norm,
    "parse_example": _counting(lambda serialized, features, *_, **__: len(features) - 3),  # one for each key
    "parse_single_example": _counting(lambda *_, **__: -4),
    "random_gamma": _random_gamma,
    "random_uniform": _random_uniform,
    "split": _counting(_split),
    "stack_array": _counting(
        lambda array, *_, **__: internals.holds_its_size(array)
    ),  # it asked for its size
    "standardize_image": _counting(lambda *_, **__: 1),
    "tensordot": _tensordot,
    "upsample": _counting(lambda layer, inputs: 4 * inputs.shape[1:3].is_fully_defined()),  # it read the size
}


def install() -> None:
    for builder, wrapper in _WRAPPERS.items():
        internals.intercept_builder(builder, wrapper)
    old_gradients.install()
