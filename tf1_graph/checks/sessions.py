"""Runs the checks on a Session's calls: the analysis once per request, and next to nothing per step."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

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
from tf1_graph.runtime.steps import Step

Compile = Callable[[Request], Step]


class GraphChecks:
    def __init__(self, graph: Graph) -> None:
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
            GraphChecks.of(variables[0].graph).losses.add_objectives(of, variables)


class SessionChecks:
    """What one Session has run. It does not hold the Session."""

    def __init__(self, graph: Graph, explain_nan: bool) -> None:
        self.graph = GraphChecks.of(graph)
        self.tallies: dict[tuple[Operation, ...], Tally] = {}
        self.spoiled = origins.SpoiledVariables()
        self.has_diverged = False
        self._kind = _ProbedWatch if explain_nan else _Watch
        self._watches: Recent[_Watch] = Recent(MAX_CALLS)

    def __call__(self, request: Request, compile_step: Compile) -> Step:
        watch = None
        with contained:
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
        self._may_broadcast = bool(broadcasts.suspects) and not self._restarts
        self._shapes: list[tuple[int, ...]] | None = None

    def around(self, compile_step: Compile) -> Step:
        return functools.partial(self._run, compile_step(self._request))

    def _run(self, step: Step, fed: list[Any]) -> list[Any]:
        """All that a step pays for, once its shapes are known. The budget is under a microsecond."""
        fetched = step(fed)
        self.tally.runs += 1
        if self._may_broadcast:
            shapes = []
            for array in fed:  # a comprehension would cost a call
                shapes.append(array.shape)
            if shapes != self._shapes:
                self._on_new_shapes(shapes)
        elif self._restarts:
            self._session.restart()
        for at in self._losses:
            if not is_finite(fetched[at]) and not self._session.has_diverged:
                self._on_nonfinite(
                    self._request.fetches[at], fetched[at], functools.partial(self._guess, fed)
                )
        return fetched

    def _on_new_shapes(self, shapes: list[tuple[int, ...]]) -> None:
        self._shapes = shapes
        with contained:
            self._session.graph.broadcasts.check(self._request, shapes)

    def _on_nonfinite(self, loss: Tensor, value: Any, cause: origins.Cause) -> None:
        session = self._session
        session.has_diverged = True
        with contained:
            moment = training.moment(self.tally, [*session.tallies.values()], session.graph.losses.weights())
            place = places.of(loss.op)
            nonfinite.report(place, value, moment, cause(place))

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

    def around(self, compile_step: Compile) -> Step:
        probe = self._probe
        if not self._seen_losses and not probe.updates:
            return super().around(compile_step)
        read = compile_step(probe.reads) if probe.reads.fetches else lambda _: []
        return functools.partial(self._run_probed, read, compile_step(probe.request))

    def _run_probed(self, read: Step, step: Step, fed: list[Any]) -> list[Any]:
        probe, session = self._probe, self._session
        try:
            before = read([])
        except tf.errors.OpError:  # the step will fail too, with the program's own error
            before = []
        fetched = self._run(step, fed)
        with contained:
            if not session.has_diverged:
                tensors = (*probe.request.feeds, *probe.request.fetches, *probe.reads.fetches)
                values = dict(zip(map(id, tensors), (*fed, *fetched, *before), strict=False))
                for loss in self._seen_losses:
                    if not session.has_diverged and not is_finite(values[id(loss)]):
                        self._on_nonfinite(loss, values[id(loss)], session.spoiled.cause(loss, values))
                session.spoiled.watch(probe, values)
        return fetched[: len(self._request.fetches)]
