"""Ops that are built again and again inside a loop."""

from dataclasses import dataclass, field

from tf1_graph.checks import flow, places, training
from tf1_graph.checks.losses import Losses
from tf1_graph.checks.places import Place, Stack
from tf1_graph.checks.training import Tally
from tf1_graph.runtime import seeds
from tf1_graph.runtime.internals import Graph, Operation

# A line draws the note after this many turns in which it built ops for every training step, or a training op.
TURNS_IN_TRAINING = 10
# An evaluation per epoch, or a loop that trains nothing, does no harm until it has gone on for long.
TURNS_OTHERWISE = 200
STEPS_PER_TURN = 2  # a GAN takes two
# After a note, the loop is left in peace for this many turns: finding an op's line is slow.
TURNS_OF_REST = 1000


@dataclass
class _Line:
    steps: int | None = None
    model: tuple[int, int] | None = None
    turns: int = 1
    turns_in_training: int = 0
    built_on: set[Operation] = field(default_factory=set)


class GrowingGraph:
    """Looks at the ops that a graph gains between one run and the next."""

    def __init__(self, graph: Graph, losses: Losses) -> None:
        self._graph, self._losses = graph, losses
        self._op_count, self._version = 0, 0
        self._lines: dict[Stack, _Line] = {}
        self._uncounted: dict[Tally, int] = {}  # the calls since `_steps` was summed, with their runs before
        self._steps = 0
        self._resting = 0
        self.restarts = 0

    def before_run(self, tally: Tally) -> None:
        op_count = seeds.op_count(self._graph)  # without the ops of our own
        if op_count != self._op_count:
            known, self._op_count, self._version = self._version, op_count, self._graph.version
            if self._resting:
                self._resting -= 1
            elif known and (new_ops := self._graph.get_operations()[known:]):
                self._judge(new_ops)
        if not self._resting:
            self._uncounted.setdefault(tally, tally.runs)

    def _judge(self, new_ops: list[Operation]) -> None:
        stack = places.building(new_ops[-1])
        line = self._lines.get(stack)
        if line is None or not stack:
            self._lines[stack] = _Line()
            return
        # A loop over a model's parts, as when it loads each weight, builds nothing twice.
        built_on = {older for op in new_ops for older in flow.producers(op)}.difference(new_ops)
        is_repeat = not built_on or not line.built_on or not line.built_on.isdisjoint(built_on)
        line.built_on |= built_on
        line.turns += is_repeat
        weights = self._losses.weights()
        self._steps += sum(
            tally.runs - runs for tally, runs in self._uncounted.items() if tally.trained(weights)
        )
        self._uncounted.clear()
        # A sweep over settings trains a new model at each turn, and has to build it.
        model = self.restarts, len(weights)
        steps = self._steps - line.steps if line.steps is not None and line.model == model else 0
        line.steps, line.model = self._steps, model
        if steps and (
            steps <= STEPS_PER_TURN or not weights.isdisjoint(map(training.updated_variable, new_ops))
        ):
            line.turns_in_training += 1
        # The first two turns only set the count of steps.
        if line.turns_in_training + 2 >= TURNS_IN_TRAINING or line.turns >= TURNS_OTHERWISE:
            self._report(new_ops, "the training loop" if steps else "a loop")
            self._lines.clear()
            self._resting = TURNS_OF_REST

    def _report(self, new_ops: list[Operation], loop: str) -> None:
        running = places.running()
        stacks = dict.fromkeys(filter(None, map(places.building, new_ops)))
        builders = {_in_the_loop(stack, running): stack[-1] for stack in stacks}
        first, *others = builders
        by = f", by way of {builders[first].seen_from(first)}" if builders[first] != first else ""
        also = f" (also at {', '.join(place.seen_from(first) for place in others[:3])})" if others else ""
        text = (
            f"new ops are built inside {loop}{by}{also}, so the graph keeps growing. Build them once,"
            " before the loop, and feed what changes through a placeholder"
        )
        places.note_at(first, text, "growing graph")


def _in_the_loop(building: Stack, running: Stack) -> Place:
    """The line to move: the one at which the building of an op and the running of a step part ways."""
    pairs = [*zip(building, running or building, strict=False)]
    return next((place for place, other in pairs if place != other), pairs[-1][0])
