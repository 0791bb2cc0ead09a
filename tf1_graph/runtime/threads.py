"""Which threads a step runs on. Waking one costs more than a small op, so a small step keeps to its own.

The choice goes by the graph and never by the clock, since it can move the last bit of a sum.
"""

import math
import re
from collections.abc import Collection

from tf1_graph.runtime import internals
from tf1_graph.runtime.internals import Operation

# Stateful ops that never wait for another op or thread. Any other may, and so needs the thread pool.
_NEVER_WAITS = re.compile(
    r"(?!.*(Queue|Dataset|Accumulator))"
    r".*(Variable|VarHandle|VarIsInit|ResourceApply|ResourceSparseApply|ResourceScatter|ResourceGather"
    r"|CountUpTo|Random|TruncatedNormal|Multinomial|CandidateSampler|TensorArray|Stack|Table|Assert|Print"
    r"|CheckNumerics)"
)
_ITERATOR = re.compile(r"(OneShot)?Iterator")
_BUSY_PIPELINE = re.compile(r"Parallel|MapAndBatch|Prefetch|Decode|Parse|PyFunc|Generator")
# Between these sizes, in elements, TensorFlow splits an op among threads, and loses by it.
_SPLIT_FROM, _WORTH_SPLITTING = 2**12, 2**19


def needs_pool(ops: Collection[Operation]) -> bool:
    waiting = [op for op in ops if internals.is_stateful(op) and not _NEVER_WAITS.match(op.type)]
    if waiting and all(_ITERATOR.match(op.type) for op in waiting):
        # A pipeline does its parallel work on the threads of the step that first draws from it.
        return any(map(_BUSY_PIPELINE.search, internals.op_types(waiting[0].graph)))
    return bool(waiting)


def is_too_small_to_split(ops: Collection[Operation]) -> bool:
    """Whether the ops are best run whole, given small feeds. oneDNN still splits the matrix products."""
    if not internals.uses_onednn() or any("Conv" in op.type or _ITERATOR.match(op.type) for op in ops):
        return False
    if not any(op.type == "MatMul" for op in ops):
        return False
    shapes = (tensor.shape for op in ops for tensor in op.outputs)
    largest = max((math.prod(filter(None, shape.as_list())) for shape in shapes if shape.rank), default=0)
    return bool(_SPLIT_FROM <= largest <= _WORTH_SPLITTING)
