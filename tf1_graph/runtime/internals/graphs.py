"""Facts about a graph and its parts that the public API does not give."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from tensorflow.python.framework import ops
from tensorflow.python.ops import control_flow_util

Graph: TypeAlias = Any
Operation: TypeAlias = Any
Tensor: TypeAlias = Any


def has_explicit_graph() -> bool:
    return bool(ops.has_default_graph())


def op_number(op: Operation) -> int:
    """The op's place in its graph, from 1: `graph.version` as it was just after the op was added."""
    return int(op._id_value) - 1  # ids 0 and 1 are the runtime's source and sink


def is_stateful(op: Operation) -> bool:
    return op._is_stateful  # type: ignore[no-any-return]


def is_reference(tensor: Tensor) -> bool:
    return tensor.dtype._is_ref_dtype  # type: ignore[no-any-return]


def is_in_while_loop(op: Operation) -> bool:
    return bool(control_flow_util.IsInWhileLoop(op))


def is_in_control_flow(op: Operation) -> bool:
    return op._control_flow_context is not None


def holds_its_size(array: Any) -> bool:
    """Whether a TensorArray can give its size without adding an op."""
    return not array._dynamic_size and isinstance(array._size, ops.SymbolicTensor)


def needs(op: Operation) -> list[Operation]:
    return [*(tensor.op for tensor in op.inputs), *op.control_inputs]


def ancestors(
    roots: Sequence[Operation], parents: Callable[[Operation], Iterable[Operation]] = needs
) -> set[Operation]:
    """`roots`, and every op that they depend on."""
    seen, pending = set(roots), list(roots)
    while pending:
        op = pending.pop()
        before = {*parents(op)} - seen
        seen |= before
        pending += before
    return seen


def forward_op(op: Operation) -> Operation | None:
    """The op whose gradient `op` helps to compute."""
    return getattr(op, "_original_op", None)


def op_types(graph: Graph) -> set[str]:
    """Of the ops in the graph and in its functions."""
    in_functions = (node.op for one in graph._functions.values() for node in one.cached_definition.node_def)
    return {*(op.type for op in graph.get_operations()), *in_functions}
