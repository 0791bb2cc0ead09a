"""Recognises new ops that repeat earlier ones, so that a loop which builds ops keeps a flat cost.

Telling the runtime of a new op costs time in proportion to the whole graph. But `minimize(loss)` or
`tf.assign(rate, 0.5)` in a loop builds the same few ops every time. The runtime already has a twin of
them, and running the twin, fed with the constants that differ, computes the same thing.
"""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tf1_graph.runtime.backend import internals, tf
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import Operation, Tensor

MAX_PATTERNS = 256
# Marked stateful for their effect on the world, not for anything that they remember.
_MEMORYLESS = {"Assert", "Print", "PrintV2", "SaveV2", "RestoreV2", "MergeV2Checkpoints"}


class Request(NamedTuple):
    """One call of `Session.run`, flattened, without its values."""

    fetches: tuple[Tensor, ...]
    targets: tuple[Operation, ...]
    feeds: tuple[Tensor, ...]

    def roots(self) -> list[Operation]:
        return [*(tensor.op for tensor in self.fetches), *self.targets]


class Twin(NamedTuple):
    """How to get a request's result from ops that the runtime has."""

    request: Request
    constants: list[Any]  # the values of the feeds that `request` has beyond the original's
    originals: dict[Operation, Operation]  # the new op that each of the twin's ops stands for


@dataclass
class _Pattern:
    ops: list[Operation]
    digests: dict[int, bytes]
    varying: set[int] = field(default_factory=set)  # only grows, so that few variants are compiled


class _Outline:
    """The new ops of a request, by position instead of name, and without their constants' values."""

    def __init__(self, request: Request, last_known: int) -> None:
        self._last_known = last_known
        self.positions: dict[Operation, int] = {}
        self.ops: list[Operation] = []
        self.digests: dict[int, bytes] = {}  # of each constant that could be fed, by position
        self.key: Hashable | None = None  # stays None if the ops cannot be stood in for

        parts: list[Hashable] = [
            tuple(map(self._edge, request.fetches)),
            tuple(map(self._node, request.targets)),
            tuple(map(self._edge, request.feeds)),
        ]
        fed = {tensor.op for tensor in request.feeds}
        for op in self.ops:  # grows as inputs are met
            if _has_own_state(op):
                return
            parts.append(self._describe(op, op in fed))
        self.key = tuple(parts)

    def _node(self, op: Operation) -> Hashable:
        if internals.op_number(op) <= self._last_known:
            return op  # type: ignore[no-any-return]
        if op not in self.positions:
            self.positions[op] = len(self.ops)
            self.ops.append(op)
        return self.positions[op]

    def _edge(self, tensor: Tensor) -> Hashable:
        return self._node(tensor.op), tensor.value_index

    def _describe(self, op: Operation, is_fed: bool) -> Hashable:
        node = op.node_def
        node.ClearField("name")
        node.ClearField("input")
        node.ClearField("experimental_debug_info")
        if "_class" in node.attr:  # names a neighbour to share a device with; it changes no value
            del node.attr["_class"]
        after = tuple(map(self._node, op.control_inputs))
        # Feeding a constant would cut it loose from its control inputs, which hold it in a branch or loop.
        if op.type == "Const" and not after and not is_fed and op.outputs[0].dtype.is_numpy_compatible:
            value = node.attr["value"].tensor
            self.digests[self.positions[op]] = _digest(value)
            return node.device, value.dtype, value.tensor_shape.SerializeToString()
        return _digest(node), tuple(map(self._edge, op.inputs)), after


def _digest(message: Any) -> bytes:
    return hashlib.blake2b(message.SerializeToString(deterministic=True)).digest()


def _has_own_state(op: Operation) -> bool:
    """True of a variable, a queue or a random op; false of an op that only works on one of those."""
    if not internals.is_stateful(op) or op.type in _MEMORYLESS:
        return False
    works_on_state = any(tensor.dtype == tf.resource or internals.is_reference(tensor) for tensor in op.inputs)
    return not works_on_state or any(attr.type.endswith(("func", "func)")) for attr in op.op_def.attr)


class Repeats:
    """The patterns of new ops that one Session has run."""

    def __init__(self) -> None:
        self._patterns: Recent[_Pattern] = Recent(MAX_PATTERNS)

    def twin(self, request: Request, last_known: int) -> Twin | None:
        """Restate `request` in ops numbered up to `last_known`, or remember it for the next one like it."""
        outline = _Outline(request, last_known)
        if outline.key is None:
            return None
        pattern = self._patterns.get(outline.key)
        if pattern is None or max(map(internals.op_number, pattern.ops)) > last_known:
            self._patterns.put(outline.key, _Pattern(outline.ops, outline.digests))
            return None

        def earlier_op(op: Operation) -> Operation:
            return pattern.ops[outline.positions[op]] if op in outline.positions else op

        def earlier(tensor: Tensor) -> Tensor:
            return earlier_op(tensor.op).outputs[tensor.value_index]

        pattern.varying.update(at for at, digest in outline.digests.items() if digest != pattern.digests[at])
        constants = [outline.ops[at] for at in sorted(pattern.varying)]
        feeds = (*request.feeds, *(op.outputs[0] for op in constants))
        return Twin(
            Request(
                tuple(map(earlier, request.fetches)),
                tuple(map(earlier_op, request.targets)),
                tuple(map(earlier, feeds)),
            ),
            [tf.make_ndarray(op.get_attr("value")) for op in constants],
            dict(zip(pattern.ops, outline.ops, strict=True)),
        )
