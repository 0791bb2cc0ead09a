"""Tells a graph's losses from its other tensors, by how they are built and used, never by name."""

from tf1_graph.checks import flow
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Graph, Operation, Tensor

_TOTALS = {"Mean", "Sum", "L2Loss"}
# What lies between the errors of single rows and the figure that a program prints.
SUMMING_UP = _TOTALS | set(
    """Identity Cast Reshape Squeeze Neg Add AddV2 AddN Sub Mul RealDiv Div DivNoNan Sqrt Select
    SelectV2 Print CheckNumerics""".split()
)
_CROSS_ENTROPIES = {"SoftmaxCrossEntropyWithLogits", "SparseSoftmaxCrossEntropyWithLogits"}
_MAGNITUDES = {"Square", "Abs", "Pow", "L2Loss"}


class Losses:
    """A loss is what gradients are taken of, a total of that or in that, or a total of a model's errors."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.objectives: dict[Operation, None] = {}  # in order
        self._differentiated: set[Operation] = set()
        self._parts: set[Operation] = set()
        self._verdicts: dict[Operation, bool] = {}

    def add_objectives(self, ops: list[Operation], variables: list[Operation]) -> None:
        self._differentiated.update(variables)
        for op in ops:
            if op not in self.objectives:
                self.objectives[op] = None
                self._parts |= flow.upstream(op, SUMMING_UP)
                self._verdicts.clear()

    def weights(self) -> set[Operation]:
        """The variables that the program trains."""
        trainable = self._graph.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES)
        return self._differentiated or {variable.op for variable in trainable if variable.dtype.is_floating}

    def is_loss(self, tensor: Tensor) -> bool:
        op = tensor.op
        if op not in self._verdicts:
            self._verdicts[op] = self._judge(op)
        return self._verdicts[op] and tensor.value_index == 0

    def _judge(self, op: Operation) -> bool:
        if op in self.objectives:
            return bool(op.outputs[0].dtype.is_floating)
        if op.type not in SUMMING_UP or not op.outputs[0].dtype.is_floating or op.outputs[0].shape.rank:
            return False
        parts = flow.upstream(op, SUMMING_UP)
        if not self.objectives.keys().isdisjoint(parts):
            return True
        return (
            any(part.type in _TOTALS for part in parts)
            and (op in self._parts or any(map(_is_error, parts)))
            and op in flow.learning(op, self.weights().__contains__)
        )


def _is_error(op: Operation) -> bool:
    before = {producer.type for producer in flow.producers(op)}
    return (
        op.type in {"SquaredDifference", *_CROSS_ENTROPIES}
        or (op.type in _MAGNITUDES and "Sub" in before)
        or (op.type == "Mul" and not before.isdisjoint({"Log", "LogSoftmax"}))
    )
