"""How values flow through ops. It works on a graph's ops and on those recorded from eager code."""

import graphlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from tf1_graph.runtime import internals
from tf1_graph.runtime.internals import Operation

IsWeight = Callable[[Operation], bool]
VARIABLES = {"Variable", "VariableV2", "VarHandleOp"}
_PASS_NO_GRADIENT = {"StopGradient", "Shape", "Size", "Rank", "ZerosLike", "OnesLike", "ArgMax", "ArgMin"}


def producers(op: Operation) -> list[Operation]:
    return [tensor.op for tensor in op.inputs]


def upstream(root: Operation, through: Collection[str]) -> set[Operation]:
    """`root`, and the ops whose values reach it by way of these types alone."""
    return internals.ancestors([root], lambda op: producers(op) if op.type in through else ())


def in_order(ops: Collection[Operation]) -> list[Operation]:
    """`ops`, each after those that it needs; a while loop counts as running once."""
    needs = {op: [] if op.type.endswith("NextIteration") else internals.needs(op) for op in ops}
    return [op for op in graphlib.TopologicalSorter(needs).static_order() if op in needs]


def learning(root: Operation, is_weight: IsWeight) -> set[Operation]:
    """The ops, up to `root`, whose values training changes."""
    consumers: dict[Operation, list[Operation]] = defaultdict(list)
    ops = internals.ancestors([root], producers)
    for op in ops:
        for producer in () if op.type in _PASS_NO_GRADIENT else producers(op):
            consumers[producer].append(op)
    return internals.ancestors([*filter(is_weight, ops)], consumers.__getitem__)


def by_age(ops: Iterable[Operation]) -> list[Operation]:
    return sorted(ops, key=internals.op_number)
