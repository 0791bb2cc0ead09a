"""Gradients built from as many ops as in 1.15, so that later random ops get its seeds.

A formula for the difference would not do: inside a while loop, each forward value that a gradient reads
adds ops of its own. Graphs without a seed keep today's leaner gradients, which have the same values.
"""

import functools
import weakref
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from tf1_graph.runtime import internals, seeds
from tf1_graph.runtime.backend import stock as tf
from tf1_graph.runtime.internals import Graph, Operation, Tensor

Fold = Callable[[Tensor], Tensor]  # sums a gradient back into the shape of an operand that was broadcast
_worked_out: weakref.WeakKeyDictionary[Graph, set[Hashable]] = weakref.WeakKeyDictionary()


def _count_once(key: Hashable, count: int) -> None:
    """1.15 built ops to work a static shape out, and remembered the answer for the graph."""
    graph = tf.get_default_graph()
    if key not in _worked_out.setdefault(graph, set()):
        _worked_out[graph].add(key)
        seeds.count_extra_ops(graph, count)


def _static(tensor: Tensor) -> tuple[int, ...] | None:
    return tuple(tensor.shape.as_list()) if tensor.shape.is_fully_defined() else None


def _fold(axes: Any, shape: Any) -> Fold:
    return lambda gradient: tf.reshape(tf.reduce_sum(gradient, axes), shape)


def _folds(shapes: list[Tensor]) -> list[Fold]:
    return [*map(_fold, tf.raw_ops.BroadcastGradientArgs(s0=shapes[0], s1=shapes[1]), shapes)]


def _plain_folds(op: Operation) -> list[Fold]:
    return _folds([tf.shape(operand) for operand in op.inputs])


def _thrifty_folds(op: Operation, grad: Tensor, skips_equal: bool = True) -> list[Fold]:
    """With known shapes, only an operand that was broadcast costs ops."""
    first, second = map(_static, op.inputs)
    if first is None or second is None:
        return _folds([tf.raw_ops.Shape(input=operand) for operand in op.inputs])
    if not (skips_equal and first == second == _static(grad)):
        _count_once((first, second), 3)

    def fold(shape: tuple[int, ...]) -> Fold:
        padded = (1,) * (max(len(first), len(second)) - len(shape)) + shape
        axes = np.flatnonzero(np.equal(padded, 1)).astype(np.int32)
        return (
            (lambda gradient: gradient) if shape == _static(grad) else _fold(axes, np.array(shape, np.int32))
        )

    return [fold(first), fold(second)]


def _add(op: Operation, grad: Tensor) -> Any:
    return [fold(grad) for fold in _thrifty_folds(op, grad)]


def _subtract(op: Operation, grad: Tensor) -> Any:
    left, right = _thrifty_folds(op, grad)
    return left(grad), right(-grad)


def _multiply(op: Operation, grad: Tensor) -> Any:
    left, right = _thrifty_folds(op, grad, skips_equal=grad.dtype == tf.float32)
    return left(grad * op.inputs[1]), right(op.inputs[0] * grad)


def _divide(op: Operation, grad: Tensor) -> Any:
    (left, right), (top, bottom) = _plain_folds(op), op.inputs
    over = tf.div_no_nan if op.type == "DivNoNan" else tf.realdiv
    return left(over(grad, bottom)), right(grad * over(over(-top, bottom), bottom))


def _power(op: Operation, grad: Tensor) -> Any:
    (left, right), (base, exponent) = _thrifty_folds(op, grad, skips_equal=False), op.inputs
    of_base = left(grad * exponent * tf.pow(base, exponent - 1))
    has_log = base > 0
    log = tf.where(has_log, tf.log(tf.where(has_log, base, tf.ones_like(base))), tf.zeros_like(base))
    return of_base, right(grad * op.outputs[0] * log)


def _squared_difference(op: Operation, grad: Tensor) -> Any:
    with tf.control_dependencies([grad]):
        slope = tf.scalar_mul(2.0, grad) * (op.inputs[0] - op.inputs[1])
    left, right = _thrifty_folds(op, grad)
    return left(slope), -right(slope)


def _extreme_of_two(op: Operation, grad: Tensor) -> Any:
    left, right = _plain_folds(op)
    zeros = tf.zeros(tf.shape(grad), grad.dtype)
    left_wins = (tf.greater_equal if op.type == "Maximum" else tf.less_equal)(*op.inputs)
    return left(tf.where(left_wins, grad, zeros)), right(tf.where(left_wins, zeros, grad))


def _with_ones_at(axes: Tensor, shape: Tensor) -> Tensor:
    rank = tf.size(shape)
    axes = (tf.cast(axes, tf.int32) + rank) % rank
    return tf.dynamic_stitch([tf.range(rank), axes], [shape, tf.fill(tf.shape(axes), 1)])


def _ratio(larger: Tensor, smaller: Tensor) -> Tensor:
    return larger // tf.maximum(smaller, 1)


def _sum(op: Operation, grad: Tensor) -> Any:
    values, axes = op.inputs
    rank, shape = values.shape.rank, _static(values)
    known = None if rank is None else tf.get_static_value(axes)
    if known is not None and np.array_equal(known, np.arange(rank)):
        kept, copies = np.ones(rank, np.int32), tf.shape(values)
    elif known is not None and shape is not None:
        _count_once(("sum", shape, *np.ravel(known)), 17)
        kept = np.array(shape, np.int32)
        kept[known] = 1
        copies = np.array(shape, np.int32) // np.maximum(kept, 1)
    else:
        whole = tf.shape(values)
        with tf.colocate_with(whole):
            kept = _with_ones_at(axes, whole)
            copies = _ratio(whole, kept)
    return tf.tile(tf.reshape(grad, kept), copies), None


def _mean(op: Operation, grad: Tensor) -> Any:
    spread, _ = _sum(op, grad)
    ends = op.inputs[0], op.outputs[0]
    if None in map(_static, ends):
        count = tf.cast(_ratio(*(tf.reduce_prod(tf.shape(end)) for end in ends)), grad.dtype)
    else:
        count = tf.constant(ends[0].shape.num_elements() // max(ends[1].shape.num_elements(), 1), grad.dtype)
    return spread / count, None


def _extreme_along(op: Operation, grad: Tensor) -> Any:
    """Ties share the gradient."""
    values, axes = op.inputs
    kept = _with_ones_at(axes, tf.shape(values))
    wins = tf.cast(tf.equal(tf.reshape(op.outputs[0], kept), values), grad.dtype)
    return wins / tf.reshape(tf.reduce_sum(wins, axes), kept) * tf.reshape(grad, kept), None


def _strided_slice(op: Operation, grad: Tensor) -> Any:
    values, begin, end, strides = op.inputs
    masks = {
        f"{kind}_mask": op.get_attr(f"{kind}_mask")
        for kind in "begin end ellipsis new_axis shrink_axis".split()
    }
    shape = tf.shape(values, out_type=begin.dtype)
    return (
        tf.raw_ops.StridedSliceGrad(shape=shape, begin=begin, end=end, strides=strides, dy=grad, **masks),
        None,
        None,
        None,
    )


def _batch_matmul(op: Operation, grad: Tensor) -> Any:
    (x, y), flips_x, flips_y = op.inputs, op.get_attr("adj_x"), op.get_attr("adj_y")
    of_x = (
        tf.matmul(y, grad, adjoint_a=flips_y, adjoint_b=True)
        if flips_x
        else tf.matmul(grad, y, adjoint_b=not flips_y)
    )
    of_y = (
        tf.matmul(grad, x, adjoint_a=True, adjoint_b=flips_x)
        if flips_y
        else tf.matmul(x, grad, adjoint_a=not flips_x)
    )
    if _static(x) is not None and _static(x) == _static(y):
        return of_x, of_y
    shapes = tf.shape(x), tf.shape(y)
    left, right = map(_fold, tf.raw_ops.BroadcastGradientArgs(s0=shapes[0][:-2], s1=shapes[1][:-2]), shapes)
    return left(of_x), right(of_y)


_GRADIENTS: dict[str, Callable[[Operation, Tensor], Any]] = {
    "Add": _add,
    "AddV2": _add,
    "BatchMatMulV2": _batch_matmul,
    "DivNoNan": _divide,
    "Elu": lambda op, grad: tf.raw_ops.EluGrad(gradients=grad, outputs=op.outputs[0]),
    "Max": _extreme_along,
    "Maximum": _extreme_of_two,
    "Mean": _mean,
    "Min": _extreme_along,
    "Minimum": _extreme_of_two,
    "Mul": _multiply,
    "Pow": _power,
    "RealDiv": _divide,
    "Selu": lambda op, grad: tf.raw_ops.SeluGrad(gradients=grad, outputs=op.outputs[0]),
    "Sign": lambda op, grad: tf.zeros(tf.shape(op.inputs[0]), grad.dtype),
    "Softplus": lambda op, grad: grad * tf.sigmoid(op.inputs[0]),
    "SquaredDifference": _squared_difference,
    "StridedSlice": _strided_slice,
    "Sub": _subtract,
    "Sum": _sum,
}
# For these it is enough to count how many more ops 1.15 built.
_EXTRA_OPS = {
    "Conv3D": 1,
    "GatherV2": 1,
    "SparseSoftmaxCrossEntropyWithLogits": 1,
    "TensorArrayScatterV3": -2,
    "TensorArraySplitV3": -2,
    "TensorArrayWriteV3": -2,
}
_OPS_TO_KEEP_A_LOOP_VALUE = 6


def _gradient(op_type: str, todays: Callable[..., Any], op: Operation, *grads: Any) -> Any:
    if not tf.executing_eagerly() and seeds.is_seeded(graph := tf.get_default_graph()):
        if op_type in _EXTRA_OPS:
            # Today's gradient of a write reads the write's own result.
            keeps = op_type.startswith("TensorArray") and internals.is_in_while_loop(op)
            seeds.count_extra_ops(graph, _EXTRA_OPS[op_type] - keeps * _OPS_TO_KEEP_A_LOOP_VALUE)
        elif isinstance(op, tf.Operation) and isinstance(grads[0], tf.Tensor) and grads[0].dtype.is_floating:
            return _GRADIENTS[op_type](op, *grads)
    return todays(op, *grads)


def install() -> None:
    for op_type in (*_GRADIENTS, *_EXTRA_OPS):
        internals.intercept_gradient(op_type, functools.partial(_gradient, op_type))
