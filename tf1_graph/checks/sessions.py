"""Runs the checks on a Session's calls: the analysis once per request, and next to nothing per step."""

import functools
import threading
from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from numpy import ndarray

from tf1_graph.checks import flow, nonfinite, origins, places, training
from tf1_graph.checks.broadcast import FedBroadcasts
from tf1_graph.checks.faults import contained
from tf1_graph.checks.loops import GrowingGraph
from tf1_graph.checks.losses import Losses
from tf1_graph.checks.nonfinite import is_finite
from tf1_graph.checks.training import Tally
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import Graph, Operation, Tensor
from tf1_graph.runtime.repeats import Request
from tf1_graph.runtime.session import MAX_CALLS
from tf1_graph.runtime.steps import ShapeAware, Step

Compile = Callable[[Request], Step]


class GraphChecks:
    def __init__(self, graph: Graph) -> None:
        self.lock = threading.RLock()
        self.losses = Losses(graph)
        self.broadcasts = FedBroadcasts(self.losses)
        self.growth = GrowingGraph(graph, self.losses)

    @classmethod
    def of(cls, graph: Graph) -> "GraphChecks":
        if not hasattr(graph, "tf1_checks"):  # on the graph, since a weak table's values would keep it alive
            graph.tf1_checks = cls(graph)
        return graph.tf1_checks  # type: ignore[no-any-return]


def on_gradients(of: list[Operation], with_respect_to: list[Operation]) -> None:
    with contained:
        if variables := [op for op in with_respect_to if op.type in flow.VARIABLES]:
            checks = GraphChecks.of(variables[0].graph)
            with checks.lock:
                checks.losses.add_objectives(of, variables)


class SessionChecks:
    """What one Session has run. It does not hold the Session."""

    def __init__(self, graph: Graph, explain_nan: bool) -> None:
        self.graph = GraphChecks.of(graph)
        self.tallies: dict[tuple[Operation, ...], Tally] = {}
        self.spoiled = origins.SpoiledVariables()
        self.has_diverged = self.fetches_a_loss = False
        self._kind = _ProbedWatch if explain_nan else _Watch
        self._watches: Recent[_Watch] = Recent(MAX_CALLS)

    def __call__(self, request: Request, compile_step: Compile) -> Step:
        watch = None
        with contained, self.graph.lock:
            watch = self._watch(request)
        return watch.around(compile_step) if watch else compile_step(request)

    def _watch(self, request: Request) -> "_Watch":
        key = (request.key(), len(self.graph.losses.objectives))
        watch = self._watches.get(key)
        if watch is None:
            watch = self._kind(self, request)
            self._watches.put(key, watch)
        self.graph.growth.before_run(watch.tally)
        return watch

    def restart(self) -> None:
        """The weights were initialised, so a new training begins."""
        for tally in [*self.tallies.values()]:
            tally.runs = 0
        self.graph.growth.restarts += 1
        self.spoiled = origins.SpoiledVariables()
        self.has_diverged = False


class _Watch:
    """The checks on one request."""

    def __init__(self, session: SessionChecks, request: Request) -> None:
        self._session, self._request = session, request
        roots = tuple(request.roots())
        self.tally = session.tallies.setdefault(roots, Tally(roots))
        self._restarts = any(map(training.initializes_weights, request.targets))
        losses, broadcasts = session.graph.losses, session.graph.broadcasts
        self._losses = [at for at, tensor in enumerate(request.fetches) if losses.is_loss(tensor)]
        broadcasts.search([*losses.objectives, *(request.fetches[at].op for at in self._losses)])
        self._may_broadcast = bool(broadcasts.suspects)
        self._shapes: list[tuple[int, ...]] | None = None

    def around(self, compile_step: Compile) -> Step:
        return self._checked(compile_step(self._request))

    def _checked(self, step: Step) -> Step:
        tally, losses, restarts = self.tally, self._losses, self._restarts

        def run(fed: list[Any]) -> list[Any]:
            """All that a step pays for. Each further call in here would cost a small step half a percent."""
            fetched = step(fed)
            tally.runs += 1
            if restarts:
                self._session.restart()
            for at in losses:
                value = fetched[at]
                if not (is_finite(value) if type(value) is ndarray else isfinite(value)):
                    self._on_nonfinite(self._request.fetches[at], value, functools.partial(self._guess, fed))
            return fetched

        return ShapeAware(functools.partial(self._run_with_shapes, run), run) if self._may_broadcast else run

    def _run_with_shapes(self, step: Step, fed: list[Any]) -> list[Any]:
        fetched = step(fed)
        if (shapes := [array.shape for array in fed]) != self._shapes:
            self._shapes = shapes
            with contained, self._session.graph.lock:
                self._session.graph.broadcasts.check(self._request, shapes)
        return fetched

    def _on_nonfinite(
        self, tensor: Tensor, value: Any, cause: origins.Cause, subject: str = "the loss"
    ) -> None:
        session = self._session
        if session.has_diverged:
            return
        session.has_diverged = True
        with contained:
            moment = training.moment(self.tally, [*session.tallies.values()], session.graph.losses.weights())
            place = places.of(tensor.op)
            nonfinite.report(place, value, moment, cause(place), subject)

    def _guess(self, fed: Sequence[Any], place: places.Place | None) -> str:
        for tensor, array in zip(self._request.feeds, fed, strict=True):
            if nonfinite.is_spoiled(array):
                return nonfinite.bad_data(f"The value fed to {places.named(tensor.op, place)}", array)
        return nonfinite.USUAL_CAUSES


class _ProbedWatch(_Watch):
    """With --explain-nan: it sees every value of a step that trains or computes a loss."""

    def __init__(self, session: SessionChecks, request: Request) -> None:
        super().__init__(session, request)
        self._probe = origins.Probe(request)
        self._seen_losses = [request.fetches[at] for at in self._losses]
        self._losses = []
        session.fetches_a_loss |= bool(self._seen_losses)

    def around(self, compile_step: Compile) -> Step:
        probe = self._probe
        if not self._seen_losses and not probe.updates:
            return super().around(compile_step)
        read = compile_step(probe.reads) if probe.reads.fetches else lambda _: []
        return functools.partial(self._run_probed, read, self._checked(compile_step(probe.request)))

    def _run_probed(self, read: Step, step: Step, fed: list[Any]) -> list[Any]:
        probe, session = self._probe, self._session
        try:
            before = read([])
        except tf.errors.OpError:  # the step will fail too, with the program's own error
            before = []
        fetched = step(fed)
        with contained:
            if not session.has_diverged:
                tensors = (*probe.request.feeds, *probe.request.fetches, *probe.reads.fetches)
                values = dict(zip(map(id, tensors), (*fed, *fetched, *before), strict=False))
                for loss in self._seen_losses:
                    if not is_finite(values[id(loss)]):
                        self._on_nonfinite(loss, values[id(loss)], session.spoiled.cause(loss, values))
                updates = session.spoiled.watch(probe, values)
                if updates and not session.fetches_a_loss:  # then no loss will show it
                    first = updates[0]
                    self._on_nonfinite(
                        first, values[id(first)], session.spoiled.cause(first, values), "an update"
                    )
        return fetched[: len(self._request.fetches)]
