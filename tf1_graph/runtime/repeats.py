"""Recognises new ops that repeat earlier ones, so that a loop which builds ops keeps a flat cost.

Telling the runtime of a new op costs time in proportion to the whole graph. But `minimize(loss)` or
`tf.assign(rate, 0.5)` in a loop builds the same few ops every time. The runtime already has a twin of
them, and running the twin, fed with the constants that differ, computes the same thing.
"""

import graphlib
import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tf1_graph.runtime import internals, seeds
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import Operation, Tensor

MAX_PATTERNS = 256
# A few like calls are no loop, and such a program's graph should have only its own ops.
CALLS_BEFORE_COPYING = 8
# Marked stateful for their effect on the world, not for anything that they remember.
_MEMORYLESS = {"Assert", "CheckNumerics", "Print", "PrintV2", "SaveV2", "RestoreV2", "MergeV2Checkpoints"}


class Request(NamedTuple):
    """One call of `Session.run`, flattened, without its values."""

    fetches: tuple[Tensor, ...]
    targets: tuple[Operation, ...]
    feeds: tuple[Tensor, ...]

    def roots(self) -> list[Operation]:
        return [*(tensor.op for tensor in self.fetches), *self.targets]

    def executed(self) -> set[Operation]:
        """The ops that it runs, with the fed ones at which it stops."""
        fed = {tensor.op for tensor in self.feeds}
        return internals.ancestors(self.roots(), lambda op: () if op in fed else internals.needs(op))

    def key(self) -> Hashable:
        return tuple(tuple(map(id, part)) for part in self)  # the graph keeps these alive

    def newest_op(self) -> int:
        return max(map(internals.op_number, [*self.roots(), *(tensor.op for tensor in self.feeds)]))


class Twin(NamedTuple):
    """How to get a request's result from the ops of an earlier one."""

    request: Request
    constants: list[Any]  # the values of the feeds that `request` has beyond the original's
    originals: dict[Operation, Operation]  # the new op that each of the twin's ops stands for


@dataclass
class _Pattern:
    ops: list[Operation]
    digests: dict[int, bytes]
    calls: int = 1
    inlets: dict[int, Tensor] = field(default_factory=dict)  # for the constants that have varied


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
            if has_own_state(op) or op.type.endswith("NextIteration"):  # a while loop has its own frame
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
        node = bare_node(op)
        after = tuple(map(self._node, op.control_inputs))
        if op.type == "Const" and not is_fed and op.outputs[0].dtype.is_numpy_compatible:
            value = node.attr["value"].tensor
            self.digests[self.positions[op]] = _digest(value)
            return node.device, value.dtype, value.tensor_shape.SerializeToString(), after
        return _digest(node), tuple(map(self._edge, op.inputs)), after


def bare_node(op: Operation) -> Any:
    """The op's NodeDef, without the names of any ops."""
    node = op.node_def
    for part in ("name", "input", "experimental_debug_info"):
        node.ClearField(part)
    if "_class" in node.attr:  # a neighbour to share a device with; it changes no value
        del node.attr["_class"]
    return node


def _digest(message: Any) -> bytes:
    return hashlib.blake2b(message.SerializeToString(deterministic=True)).digest()


def has_own_state(op: Operation) -> bool:
    """True of a variable, a queue or a random op; false of an op that only works on one of those."""
    if not internals.is_stateful(op) or op.type in _MEMORYLESS:
        return False
    works_on_state = any(
        tensor.dtype == tf.resource or internals.is_reference(tensor) for tensor in op.inputs
    )
    return not works_on_state or any(attr.type.endswith(("func", "func)")) for attr in op.op_def.attr)


class Repeats:
    """The patterns of new ops that one Session has run."""

    def __init__(self) -> None:
        self._patterns: Recent[_Pattern] = Recent(MAX_PATTERNS)

    def twin(self, request: Request, last_known: int) -> Twin | None:
        """Restate the ops of `request` that are newer than `last_known`, or remember them for next time."""
        outline = _Outline(request, last_known)
        if outline.key is None:
            return None
        pattern = self._patterns.get(outline.key)
        if pattern is None:
            self._patterns.put(outline.key, _Pattern(outline.ops, outline.digests))
            return None
        pattern.calls += 1
        changed = {at for at, digest in outline.digests.items() if digest != pattern.digests[at]}
        if not changed <= pattern.inlets.keys():
            if pattern.calls <= CALLS_BEFORE_COPYING or outline.ops[0].graph.finalized:
                return None
            # Only ever more, so that a pattern is copied just a few times.
            pattern.ops, pattern.inlets = _copy_with_inlets(outline.ops, changed | pattern.inlets.keys())

        def twin_op(op: Operation) -> Operation:
            return pattern.ops[outline.positions[op]] if op in outline.positions else op

        def twin_tensor(tensor: Tensor) -> Tensor:
            return twin_op(tensor.op).outputs[tensor.value_index]

        return Twin(
            Request(
                tuple(map(twin_tensor, request.fetches)),
                tuple(map(twin_op, request.targets)),
                (*map(twin_tensor, request.feeds), *pattern.inlets.values()),
            ),
            [tf.make_ndarray(outline.ops[at].get_attr("value")) for at in pattern.inlets],
            dict(zip(pattern.ops, outline.ops, strict=True)),
        )


def _copy_with_inlets(ops: list[Operation], varying: set[int]) -> tuple[list[Operation], dict[int, Tensor]]:
    """Copy `ops`, with a placeholder behind each constant at the positions `varying`.

    Feeding the constants themselves would be wrong: Grappler simplifies some ops, such as a transpose, by
    a constant's old value even when it is fed.
    """
    graph = ops[0].graph
    positions = {op: at for at, op in enumerate(ops)}
    needs = {op: internals.needs(op) for op in ops}
    copies: dict[Operation, Operation] = {}
    inlets = {}
    with seeds.uncounted(graph), internals.outside_all_scopes(graph), graph.name_scope("tf1_graph"):
        # Not in the order of building: tf.cond slips ops in ahead of ones that exist.
        for op in filter(positions.__contains__, graphlib.TopologicalSorter(needs).static_order()):
            at = positions[op]
            if at in varying:
                inlets[at] = tf.placeholder(op.outputs[0].dtype, op.outputs[0].shape)
            after = [copies.get(earlier, earlier) for earlier in op.control_inputs]
            with graph.control_dependencies(after), graph.device(op.device):
                if at in varying:
                    copies[op] = tf.identity(inlets[at]).op
                else:
                    inputs = [
                        copies.get(tensor.op, tensor.op).outputs[tensor.value_index] for tensor in op.inputs
                    ]
                    copies[op] = graph.create_op(op.type, inputs, attrs=dict(bare_node(op).attr))
    return [copies[op] for op in ops], inlets
