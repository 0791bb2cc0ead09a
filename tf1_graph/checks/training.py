"""Which calls train a model, and how many steps they have taken."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from tf1_graph.checks import flow
from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Operation

_ADJUSTS = re.compile(r"(Resource)?((Sparse)?Apply|Scatter(Add|Sub))|Assign(Add|Sub)")
_ASSIGNS = {"Assign", "AssignVariableOp"}


def updated_variable(op: Operation) -> Operation | None:
    """The variable that `op` moves on from its last value. Initialising or restoring one does not."""
    if op.type not in _ASSIGNS and not _ADJUSTS.match(op.type):
        return None
    holders = flow.upstream(op.inputs[0].op, {"RefSwitch", "Switch", "RefEnter", "Enter", "Identity"})
    variable = next((holder for holder in holders if holder.type in flow.VARIABLES), None)
    if op.type in _ASSIGNS and variable not in internals.ancestors([op.inputs[1].op], flow.producers):
        return None
    return variable


def initializes_weights(op: Operation) -> bool:
    if "init" not in op.name:  # spares every other op the search
        return False
    weights = op.graph.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES)
    return not {weight.initializer for weight in weights}.isdisjoint(op.control_inputs)


class Tally:
    """How often a Session has run one set of ops. What they train is worked out only if a note needs it."""

    __slots__ = ("_updated", "roots", "runs")

    def __init__(self, roots: Collection[Operation]) -> None:
        self.roots = roots
        self.runs = 0
        self._updated: set[Operation] | None = None

    def trained(self, weights: set[Operation]) -> set[Operation]:
        if self._updated is None:
            self._updated = {*map(updated_variable, internals.ancestors([*self.roots]))}
        return self._updated & weights


def moment(current: Tally, tallies: Iterable[Tally], weights: set[Operation]) -> str:
    """Such as "at training step 7". Steps are counted per weight, so a GAN's two turns are one step."""
    steps: Counter[Operation] = Counter()
    for tally in tallies:
        steps.update(dict.fromkeys(tally.trained(weights), tally.runs))
    if trained := current.trained(weights):
        return f"at training step {max(steps[weight] for weight in trained)}"
    taken = max(steps.values(), default=0)
    return f"after training step {taken}" if taken else "before any training step"
