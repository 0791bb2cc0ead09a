"""A loss that pairs every prediction with every target, as (n, 1) - (n,) does."""

import itertools
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tf1_graph.checks import flow, places, shapes
from tf1_graph.checks.losses import SUMMING_UP, Losses
from tf1_graph.checks.shapes import Shape, ShapeOf
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.repeats import Request

# A loop that builds its loss at every step is slow enough already.
MAX_LOSSES_PER_LINE = 20
PAIRING = {"Sub", "SquaredDifference", "Mul", "Add", "AddV2", "RealDiv", "Div", "DivNoNan", "Xlogy"}
# A logistic loss squashes a product. A squashed difference is a kernel.
_SQUASHES = {"Exp", "Sigmoid"}
# An outer difference that is meant goes through something else, such as a minimum or a matrix product.
_ROW_BY_ROW = {
    *SUMMING_UP,
    *PAIRING,
    *_SQUASHES,
    *"Square Abs Pow Log Log1p Cosh Softplus Relu Maximum Minimum".split(),
}


class Suspect(NamedTuple):
    """An op of a loss that joins a prediction and a target."""

    loss: Operation
    op: Operation
    prediction: Tensor
    target: Tensor


def may_cross(first: Shape, second: Shape) -> bool:
    """Whether broadcasting could stretch each of the two along an axis of the other."""

    def may_stretch(short: Sequence[int | None], long: Sequence[int | None]) -> bool:
        sizes = [1 if size is None and axis else size for axis, size in enumerate(short)]
        return any(a == 1 and b != 1 for a, b in itertools.zip_longest(sizes[::-1], long[::-1], fillvalue=1))

    if first is None or second is None:
        return all(shape is None or set(shape) - {1} for shape in (first, second))
    return may_stretch(first, second) and may_stretch(second, first)


def suspects_in(loss: Operation, is_weight: flow.IsWeight) -> list[Suspect]:
    joins = [
        op
        for op in flow.upstream(loss, _ROW_BY_ROW)
        if op.type in PAIRING and may_cross(*map(shapes.declared, op.inputs))
    ]
    learning = flow.learning(loss, is_weight) if joins else set()
    return [
        Suspect(loss, op, prediction, target)
        for op in joins
        for prediction, target in itertools.permutations(op.inputs)
        if prediction.op in learning and target.op not in learning
    ]


def _crossed_shape(suspect: Suspect, shape_of: ShapeOf) -> Shape:
    """The shape that broadcasting gives, if the two sides differ only in where their axes of size 1 lie."""
    prediction, target = shape_of(suspect.prediction), shape_of(suspect.target)
    if prediction is None or target is None:
        return None
    predicted, wanted = ([size for size in shape if size != 1] for shape in (prediction, target))
    may_be_rows = suspect.target.op.type != "Const"  # a constant, such as a list of quantiles, is no batch
    if len(predicted) != len(wanted) or not all(
        a == b or (a is None and may_be_rows) for a, b in zip(predicted, wanted, strict=True)
    ):
        return None
    axes = itertools.zip_longest(prediction[::-1], target[::-1], fillvalue=1)
    crossed = [b if a == 1 else a for a, b in axes][::-1]
    return tuple(crossed) if len(crossed) - crossed.count(1) > len(predicted) else None


def _is_deliberate(suspect: Suspect, crossed: Shape, shape_of: ShapeOf) -> bool:
    if suspect.op.type != "Mul" and suspect.op not in flow.upstream(suspect.loss, _ROW_BY_ROW - _SQUASHES):
        return True
    sides = (suspect.prediction, suspect.target)
    is_row_and_column = len({len(shape_of(side) or ()) for side in sides}) == 1
    for side in sides:
        op = side.op
        if op.type == "ExpandDims" or (op.type == "StridedSlice" and op.get_attr("new_axis_mask")):
            return True
        if is_row_and_column and op.type in ("Reshape", "Transpose"):
            return True
    # A mask or a matrix of that very shape shows that the loss is over pairs.
    return any(
        shape_of(tensor) == crossed and tensor.op.type not in {*_ROW_BY_ROW, "ZerosLike", "OnesLike", "Fill"}
        for op in flow.upstream(suspect.loss, _ROW_BY_ROW)
        if op.type in PAIRING
        for tensor in op.inputs
    )


def mistake(suspect: Suspect, shape_of: ShapeOf) -> str | None:
    crossed = _crossed_shape(suspect, shape_of)
    if crossed is None or _is_deliberate(suspect, crossed, shape_of):
        return None
    prediction, target = (
        shapes.written(shape_of(side) or ()) for side in (suspect.prediction, suspect.target)
    )
    return (
        f"the loss broadcasts {prediction} against {target} to {shapes.written(crossed)}, so it pairs every"
        " prediction with every target. Give both one shape: tf.reshape(targets, tf.shape(predictions))"
    )


def report(suspect: Suspect, text: str) -> None:
    places.note_at(places.of(suspect.op), text, "broadcast")


def check_as_declared(loss: Operation, is_weight: flow.IsWeight) -> None:
    for suspect in suspects_in(loss, is_weight):
        if text := mistake(suspect, shapes.declared):
            return report(suspect, text)


class FedBroadcasts:
    """Checks the losses of one graph against each new kind of feed."""

    def __init__(self, losses: Losses) -> None:
        self._losses = losses
        self._searched: set[Operation] = set()
        self._losses_per_line: Counter[places.Stack] = Counter()
        self.suspects: list[Suspect] = []
        self._reported: set[Operation] = set()
        # For each kind of feed: how many of the suspects were judged, and the mistakes among them.
        self._judged: dict[Hashable, tuple[int, list[tuple[Suspect, str]]]] = {}

    def search(self, losses: Sequence[Operation]) -> None:
        for loss in losses:
            if loss in self._searched:
                continue
            self._searched.add(loss)
            line = places.building(loss)
            self._losses_per_line[line] += 1
            if self._losses_per_line[line] <= MAX_LOSSES_PER_LINE:
                found = {each.op: each for each in suspects_in(loss, self._losses.weights().__contains__)}
                self.suspects += [found[op] for op in flow.by_age(found)]

    def check(self, request: Request, fed_shapes: list[tuple[int, ...]]) -> None:
        fed = dict(zip(map(id, request.feeds), fed_shapes, strict=True))
        # Sizes beyond 1 all broadcast alike, so batches of many lengths cost no more than one.
        kind = (*fed, *(tuple(size > 1 for size in shape) for shape in fed_shapes))
        count, mistakes = self._judged.get(kind, (0, []))
        for loss, suspects in itertools.groupby(self.suspects[count:], lambda suspect: suspect.loss):
            shape_of = shapes.when_fed([*flow.upstream(loss, _ROW_BY_ROW)], fed)
            mistakes += [(suspect, text) for suspect in suspects if (text := mistake(suspect, shape_of))]
        self._judged[kind] = len(self.suspects), mistakes
        for suspect, text in mistakes:
            if suspect.loss not in self._reported and suspect.target.op in request.executed():
                self._reported.add(suspect.loss)
                report(suspect, text)
