"""Remembers how a call's fetches and feeds are laid out, so that its next call skips that work.

Only the common forms are taken here. Any other, and any mistake, goes to TensorFlow's own checks.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy import asarray

from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Graph, Operation, Tensor
from tf1_graph.runtime.repeats import Request
from tf1_graph.runtime.steps import ShapeAware, Step

_PLAIN_VALUES = {np.ndarray, np.float32, np.float64, float, list, tuple}
_GRAPH_ELEMENTS = (tf.Tensor, tf.Operation, tf.Variable)
_element_types: set[type] = set()  # isinstance is slow on TensorFlow's classes


class Uncommon(Exception):
    """The call is one for TensorFlow to take apart."""


def layout(part: Any) -> Hashable:
    """A key that is equal for two sets of fetches only if they have the same elements and nesting."""
    kind = type(part)
    if kind in _element_types:
        return id(part)
    if kind is list or isinstance(part, tuple):
        return (kind, *map(layout, part))
    if kind is str:
        return part  # type: ignore[no-any-return]
    if kind is dict or kind is OrderedDict:
        # With its type, so that the key 1 does not come back as True.
        return (kind, *((key, type(key), layout(value)) for key, value in part.items()))
    if isinstance(part, _GRAPH_ELEMENTS):
        _element_types.add(kind)
        return id(part)
    raise Uncommon


class _Feed:
    def __init__(self, tensor: Tensor) -> None:
        self.tensor = tensor
        self.dtype = tensor.dtype.as_numpy_dtype
        self.accepted_shape: tuple[int, ...] | None = None


class Call:
    """One layout of fetches and feed keys, resolved against a graph."""

    _step: Step
    _next_step: Step  # the same, or a cheaper one once the feeds' shapes are known
    _known_shapes_step: Step

    def __init__(self, graph: Graph, fetches: Any, feed_keys: Iterable[Any]) -> None:
        self._graph = graph
        self._named: list[Any] = []  # kept alive, since `layout` knows them by id
        self._fetches: dict[int, tuple[int, Tensor]] = {}
        self._targets: dict[int, Operation] = {}
        self._rebuild = self._rebuilder(fetches)
        feeds = tuple(map(self._feedable, feed_keys))
        distinct = {*map(id, feeds), *self._fetches}
        if len(distinct) < len(feeds) + len(self._fetches) or not (self._fetches or self._targets):
            raise Uncommon
        self._feeds = [_Feed(tensor) for tensor in feeds]
        fetched = tuple(tensor for _, tensor in self._fetches.values())
        self.request = Request(fetched, tuple(self._targets.values()), feeds)

    def use(self, step: Step) -> None:
        self._step = self._next_step = step
        self._known_shapes_step = step.for_same_shapes if isinstance(step, ShapeAware) else step

    def run(self, feeds: dict[Any, Any]) -> Any:
        arrays = []
        for feed, value in zip(self._feeds, feeds.values()):  # noqa: B905  (equal by `layout`, and strict is slow)
            try:
                array = asarray(value, feed.dtype)
            except Exception:
                raise Uncommon from None
            if type(value) not in _PLAIN_VALUES and (
                array.item() != value
                if isinstance(value, int)
                else isinstance(value, (tf.Tensor, internals.TensorHandle))
            ):
                raise Uncommon
            if array.shape != feed.accepted_shape:
                if not feed.tensor.shape.is_compatible_with(array.shape):
                    raise Uncommon
                feed.accepted_shape, self._next_step = array.shape, self._step
            arrays.append(array)
        fetched = self._next_step(arrays)
        self._next_step = self._known_shapes_step
        return self._rebuild([*fetched, None])  # None is what an op gives

    def _element(self, part: Any) -> Any:
        self._named.append(part)
        try:
            return self._graph.as_graph_element(part)
        except (KeyError, TypeError, ValueError):
            raise Uncommon from None

    def _feedable(self, key: Any) -> Tensor:
        tensor = self._element(key)
        if (
            isinstance(tensor, tf.Tensor)
            and self._graph.is_feedable(tensor)
            and tensor.dtype.is_numpy_compatible
        ):
            return tensor
        raise Uncommon

    def _rebuilder(self, part: Any) -> Callable[[list[Any]], Any]:
        """A function that gives the flat fetched values the nesting of `part`."""
        kind = type(part)
        if isinstance(part, dict):
            picks = [(key, self._rebuilder(value)) for key, value in part.items()]
            return lambda values: kind([(key, pick(values)) for key, pick in picks])
        if isinstance(part, list | tuple):
            items = self._picker(part)
            if kind is list or kind is tuple:
                return lambda values: kind(items(values))
            return lambda values: kind(*items(values))
        return itemgetter(self._position(part))

    def _picker(self, parts: Sequence[Any]) -> Callable[[list[Any]], Iterable[Any]]:
        if len(parts) > 1 and not any(isinstance(part, dict | list | tuple) for part in parts):
            return itemgetter(*map(self._position, parts))
        picks = [self._rebuilder(part) for part in parts]
        return lambda values: [pick(values) for pick in picks]

    def _position(self, part: Any) -> int:
        element = self._element(part)
        op = element if isinstance(element, tf.Operation) else element.op
        if not self._graph.is_fetchable(op) or op.type.startswith("GetSessionHandle"):
            raise Uncommon
        if element is op:
            self._targets[id(op)] = op
            return -1
        position, _ = self._fetches.setdefault(id(element), (len(self._fetches), element))
        return position
