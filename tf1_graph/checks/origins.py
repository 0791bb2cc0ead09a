"""--explain-nan: follows a NaN or an infinity back to the op that made it."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.checks import flow, nonfinite, places, training
from tf1_graph.checks.places import Place
from tf1_graph.runtime import internals
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.repeats import Request

Values = dict[int, Any]  # by the id of the tensor
Cause = Callable[[Place | None], str]  # a sentence, for a note at that place

_TOO_LARGE = "lower the learning rate, or scale the inputs"
_DIVISION = "add a small number to the divisor"
_FIXES = {
    "Log": "keep its input above 0, as with tf.clip_by_value, or use a loss that takes logits",
    **dict.fromkeys(("Sqrt", "Rsqrt"), "keep its input above 0, as by adding 1e-8"),
    **dict.fromkeys(("RealDiv", "Div", "Reciprocal"), _DIVISION),
    "Exp": "bound its input, or use tf.nn.softmax, tf.nn.softplus or tf.reduce_logsumexp",
}
_OUT_OF_RANGE = "keep its input in the range where it is defined"


def _held_variable(op: Operation) -> Operation | None:
    """The variable that `op` is, or reads."""
    while op.type in ("Identity", "ReadVariableOp", "Gather", "GatherV2", "ResourceGather") and op.inputs:
        op = op.inputs[0].op
    return op if op.type in flow.VARIABLES else None


def trace(tensor: Tensor, values: Values) -> Tensor:
    """The first tensor to be spoiled, of those whose values lead to the spoiled `tensor`."""

    def unseen_inputs(op: Operation) -> list[Operation]:
        return [each.op for each in op.inputs if id(each) not in values]

    while True:
        # Through a loop or a branch, whose values cannot be seen, to what went into it.
        ops = internals.ancestors([tensor.op], unseen_inputs) - {tensor.op}
        inputs = [each for op in (tensor.op, *ops) for each in op.inputs]
        spoiled = [each for each in inputs if nonfinite.is_spoiled(values.get(id(each)))]
        if not spoiled:
            return tensor
        # An infinity that the program wrote down, as in a mask, is the least likely cause.
        tensor = min(
            spoiled,
            key=lambda each: (not np.isnan(values[id(each)]).any(), each.op.type in ("Const", "Fill")),
        )


def describe(tensor: Tensor, values: Values) -> Cause:
    op, value = tensor.op, values[id(tensor)]
    kind = nonfinite.kind_of(value)
    forward = internals.forward_op(op)
    place = places.of(forward or op)

    def at(seen_from: Place | None) -> str:
        return f" at {place.seen_from(seen_from)}" if place else ""

    if op.type in ("Const", "Placeholder", "PlaceholderWithDefault") or op.type.startswith(
        ("Iterator", "Queue")
    ):
        advice = nonfinite.bad_data("", value)
        return lambda seen_from: f"The input{at(seen_from)}{advice}"
    if _held_variable(op):
        fix = "check its initial value" if kind == "NaN" else _TOO_LARGE
        return lambda seen_from: f"The variable{at(seen_from)} holds {kind}: {fix}"
    inputs: list[Any] = [values.get(id(each)) for each in op.inputs if each.dtype.is_floating]
    if any(each is None for each in inputs):
        return lambda seen_from: (
            f"A loop or branch{at(seen_from)} made it: check its logs and divisions, and the learning rate"
        )
    culprit = (forward or op).type
    operands = _operands(value, inputs)
    overflows = culprit != "Exp" and any(
        np.abs(each).max(initial=0) > np.finfo(value.dtype).max ** 0.25 for each in inputs
    )
    fix = _TOO_LARGE if overflows else _FIXES.get(culprit.removesuffix("Grad"), _OUT_OF_RANGE)
    maker = f"The gradient of {culprit}" if forward else f"The op {culprit}"
    function = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", culprit).lower()
    sample = f", as {function}({operands})" if operands and not forward else ""
    return lambda seen_from: f"{maker}{at(seen_from)} made {kind}{sample}: {fix}"


def _operands(result: Any, inputs: list[Any]) -> str:
    """What an element-wise op made its first spoiled element from."""
    if not any(np.shape(each) == np.shape(result) for each in inputs):
        return ""
    first = np.flatnonzero(~np.isfinite(result))[0]
    try:
        return ", ".join(f"{np.broadcast_to(each, np.shape(result)).flat[first]:.3g}" for each in inputs)
    except ValueError:
        return ""


def _outside_control_flow(ops: set[Operation]) -> list[Operation]:
    """The ops that run exactly once in a step. Fetching any other is an error."""
    depths: dict[Operation, int] = {}
    for op in flow.in_order(ops):
        before = {each.type.removeprefix("Ref") for each in flow.producers(op)}
        change = {
            "Enter": 1,
            "Exit": -1,
            "Switch": 0 if "LoopCond" in before else 1,
            "Merge": 0 if "NextIteration" in before else -1,
        }.get(op.type.removeprefix("Ref"), 0)
        depths[op] = max((depths.get(each, 0) for each in internals.needs(op)), default=0) + change
    return [op for op, depth in depths.items() if depth == 0 and op.graph.is_fetchable(op)]


class Probe:
    """A request that also fetches every number that it computes on the way, and so runs no other op."""

    def __init__(self, request: Request) -> None:
        ops = request.executed()
        known = {*map(id, request.fetches), *map(id, request.feeds)}
        fed = {tensor.op for tensor in request.feeds}
        inner = [
            tensor
            for op in _outside_control_flow(ops)
            if op not in fed and not op.type.endswith(("Placeholder", "NextIteration"))
            for tensor in op.outputs
            if tensor.dtype.is_floating and not internals.is_reference(tensor) and id(tensor) not in known
        ]
        self.request = request._replace(fetches=(*request.fetches, *inner))
        # A reference variable's value shares its memory, so it is fetched before the step changes that.
        reads = [
            each
            for each in inner
            if each.op.type == "Identity"
            and each.op.inputs[0].op.type in flow.VARIABLES
            and not each.op.control_inputs
        ]
        self.reads = Request(tuple(reads), (), ())
        self.updates = {
            op: variable for op in flow.by_age(ops) if (variable := training.updated_variable(op))
        }


class SpoiledVariables:
    """Remembers what first spoiled each variable of a Session, since the loss shows it only a step later."""

    def __init__(self) -> None:
        self._causes: dict[Operation, Cause] = {}

    def watch(self, probe: Probe, values: Values) -> list[Tensor]:
        """The spoiled values, if any, that this step's updates took in."""
        taken = []
        for update, variable in probe.updates.items():
            spoiled = [each for each in update.inputs if nonfinite.is_spoiled(values.get(id(each)))]
            if spoiled and variable not in self._causes:
                self._causes[variable] = self.cause(spoiled[0], values)
            taken += spoiled
        return taken

    def cause(self, tensor: Tensor, values: Values) -> Cause:
        origin = trace(tensor, values)
        return self._causes.get(_held_variable(origin.op)) or describe(origin, values)
