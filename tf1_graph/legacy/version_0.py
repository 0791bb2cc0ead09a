"""Functions whose arguments changed at 1.0. A call that 1.15 accepts always keeps 1.15's meaning."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.runtime.backend import stock, tf
from tf1_graph.runtime.internals import Tensor


def _is_whole_number(value: Any) -> bool:
    if tf.is_tensor(value):
        return bool(value.dtype.is_integer and value.shape.rank == 0)
    return isinstance(value, int | np.integer | tf.Dimension)


def _renamed(keywords: dict[str, Any], **new_names: str) -> dict[str, Any]:
    return {new_names.get(name, name): value for name, value in keywords.items()}


@functools.wraps(stock.concat)
def concat(*args: Any, **keywords: Any) -> Tensor:
    # 0.12: concat(concat_dim, values). No number is a list of tensors.
    keywords = _renamed(keywords, concat_dim="axis")
    if args and "axis" not in keywords and _is_whole_number(args[0]):
        if "values" in keywords:
            return stock.concat(axis=args[0], **keywords)
        if len(args) > 1 and not _is_whole_number(args[1]):
            args = (args[1], args[0], *args[2:])
    return stock.concat(*args, **keywords)


@functools.wraps(stock.split)
def split(*args: Any, **keywords: Any) -> Any:
    # 0.12: split(split_dim, num_split, value, name). No single number can be split.
    keywords = _renamed(keywords, split_dim="axis", num_split="num_or_size_splits")
    if args and _is_whole_number(args[0]):
        return stock.split(
            **dict(zip(("axis", "num_or_size_splits", "value", "name"), args, strict=False)), **keywords
        )
    return stock.split(*args, **keywords)


def split_v(
    value: Any, size_splits: Any, split_dim: int = 0, num: int | None = None, name: str = "split_v"
) -> Any:
    return stock.split(value, size_splits, split_dim, num, name)


def reverse(tensor: Any, axis: Any = None, name: str | None = None, dims: Any = None) -> Tensor:
    """0.12 took one flag per dimension, not the dimensions' numbers."""
    axis = axis if dims is None else dims
    if tf.is_tensor(axis):
        if axis.dtype == tf.bool:
            return tf.raw_ops.Reverse(tensor=tensor, dims=axis, name=name)
    elif isinstance(axis, list | tuple | np.ndarray) and all(
        isinstance(flag, bool | np.bool_) for flag in axis
    ):
        axis = np.flatnonzero(axis).astype(np.int32)
    return stock.reverse(tensor, axis, name)


def batch_matmul(x: Any, y: Any, adj_x: bool = False, adj_y: bool = False, name: str | None = None) -> Tensor:
    return tf.matmul(x, y, adjoint_a=adj_x, adjoint_b=adj_y, name=name)


def resize_images(images: Any, *args: Any, **keywords: Any) -> Tensor:
    """Up to 0.10, the height and the width were two arguments."""
    if "new_height" in keywords:
        args = ([keywords.pop("new_height"), keywords.pop("new_width")], *args)
    elif len(args) > 1 and _is_whole_number(args[0]):
        args = (args[:2], *args[2:])
    return stock.image.resize_images(images, *args, **keywords)


def _logits_first(function: Callable[..., Tensor], *others: str) -> Callable[..., Tensor]:
    """1.15 refuses positional arguments here; 0.12 took the logits, then the labels."""

    @functools.wraps(function)
    def cross_entropy(*args: Any, **keywords: Any) -> Tensor:
        keywords.pop("_sentinel", None)
        # A leading None is 1.15's sentinel.
        names = ["_sentinel", "labels", "logits"] if args and args[0] is None else ["logits", "labels"]
        given = dict(zip([*names, *others], args, strict=False))
        given.pop("_sentinel", None)
        if isinstance(given.get("dim"), str):  # before 0.12, the name came third
            given["name"] = given.pop("dim")
        return function(**given, **_renamed(keywords, targets="labels"))

    return cross_entropy


sigmoid_cross_entropy_with_logits = _logits_first(stock.nn.sigmoid_cross_entropy_with_logits, "name")
softmax_cross_entropy_with_logits = _logits_first(stock.nn.softmax_cross_entropy_with_logits, "dim", "name")
sparse_softmax_cross_entropy_with_logits = _logits_first(
    stock.nn.sparse_softmax_cross_entropy_with_logits, "name"
)


def _inputs_first(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """0.12 took the inputs before the labels. Labels are integers, and inputs never are."""

    @functools.wraps(function)
    def sampled_loss(*args: Any, **keywords: Any) -> Tensor:
        if len(args) > 3 and tf.is_tensor(args[3]) and args[3].dtype.is_integer:
            args = (*args[:2], args[3], args[2], *args[4:])
        return function(*args, **keywords)

    return sampled_loss


nce_loss = _inputs_first(stock.nn.nce_loss)
sampled_softmax_loss = _inputs_first(stock.nn.sampled_softmax_loss)


class _AlsoOld(type(stock.SparseTensor)):  # type: ignore[misc]
    """Makes a class that builds, and stands for, the one of TensorFlow's that it derives from."""

    def __call__(cls, *args: Any, **keywords: Any) -> Any:
        if "build_old_way" not in vars(cls):  # a program's own subclass
            return super().__call__(*args, **keywords)
        return cls.build_old_way(*args, **keywords)

    def __instancecheck__(cls, value: Any) -> bool:
        return (
            isinstance(value, cls.__base__)
            if "build_old_way" in vars(cls)
            else super().__instancecheck__(value)
        )


def _also_old(base: type, build: Callable[..., Any]) -> Any:
    return _AlsoOld(
        base.__name__, (base,), {"build_old_way": staticmethod(build), "__module__": base.__module__}
    )


def _filler(initializer: type, fill: Callable[..., Tensor]) -> Any:
    """In 0.12 these were functions of a shape, and returned the tensor."""

    def build(*args: Any, **keywords: Any) -> Any:
        takes_shape = "shape" in keywords or (args and isinstance(args[0], list | tuple | tf.TensorShape))
        if not takes_shape:
            return initializer(*args, **keywords)
        keywords.pop("partition_info", None)
        return fill(*args, **keywords)

    return _also_old(initializer, build)


zeros_initializer = _filler(stock.zeros_initializer, stock.zeros)
ones_initializer = _filler(stock.ones_initializer, stock.ones)
SparseTensor = _also_old(
    stock.SparseTensor,
    lambda *args, **keywords: stock.SparseTensor(*args, **_renamed(keywords, shape="dense_shape")),
)
