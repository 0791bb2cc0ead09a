"""Turns a flattened request into a function from fed values to fetched ones."""

import re
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.runtime.backend import internals, tf
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import Operation, SessionBridge, run_callable
from tf1_graph.runtime.repeats import Repeats, Request, Twin

MAX_EXECUTABLES = 128
Step = Callable[[list[Any]], list[Any]]

# Stateful ops that never wait for another op or thread. Any other may, and so needs the thread pool.
_NEVER_WAITS = re.compile(
    r"(?!.*(Queue|Dataset|Accumulator))"
    r".*(Variable|VarHandle|VarIsInit|ResourceApply|ResourceSparseApply|ResourceScatter|ResourceGather"
    r"|CountUpTo|Random|TruncatedNormal|Multinomial|CandidateSampler|TensorArray|Stack|Table|Assert|Print)"
)


class Steps:
    """Compiles the steps of one Session, and keeps the recent ones."""

    def __init__(self, config: Any) -> None:
        self._lock = threading.Lock()
        self._repeats = Repeats()
        self._compiled: Recent[Step] = Recent(MAX_EXECUTABLES)
        # Only the pool can time a step out, and a program that sizes the pool means to use it.
        self._needs_pool = bool(
            config.operation_timeout_in_ms
            or config.inter_op_parallelism_threads > 1
            or config.session_inter_op_thread_pool
        )

    def clear(self) -> None:
        self._compiled.clear()

    def get(self, session: SessionBridge, request: Request) -> Step:
        with self._lock:
            named = (*request.roots(), *(tensor.op for tensor in request.feeds))
            if max(map(internals.op_number, named)) > session.ops_handed_over:
                twin = self._repeats.twin(request, session.ops_handed_over)
                if twin:
                    return self._through_twin(session, twin)
                session.hand_over_ops()
            return self._compile(session, request)

    def _compile(self, session: SessionBridge, request: Request) -> Step:
        key = tuple(tuple(map(id, part)) for part in request)  # the graph keeps these alive
        step = self._compiled.get(key)
        if step is None:
            waits = self._needs_pool or any(map(_may_wait, internals.ancestors(request.roots())))
            executable = internals.Executable(session, *request, on_calling_thread=not waits)

            def step(values: list[Any]) -> list[Any]:
                fetched = run_callable(executable.session, executable.handle, values, None)
                # These arrays may be the very memory of a variable, a constant or a feed.
                return [value.copy() if type(value) is np.ndarray else value for value in fetched]

            self._compiled.put(key, step)
        return step

    def _through_twin(self, session: SessionBridge, twin: Twin) -> Step:
        fetches, targets, feeds = twin.request
        # The runtime refuses to fetch what is fed, and we have those constants in hand.
        constants = dict(zip(map(id, reversed(feeds)), reversed(twin.constants), strict=False))
        computed = tuple(tensor for tensor in fetches if id(tensor) not in constants)
        run = self._compile(session, Request(computed, targets, feeds)) if computed or targets else None

        def step(values: list[Any]) -> list[Any]:
            try:
                results = iter(run([*values, *twin.constants]) if run else ())
            except tf.errors.OpError as error:
                raise type(error)(None, None, _renamed(error.message, twin)) from None
            return [
                constants[id(tensor)].copy()[()] if id(tensor) in constants else next(results)
                for tensor in fetches
            ]

        return step


def _may_wait(op: Operation) -> bool:
    return internals.is_stateful(op) and not _NEVER_WAITS.match(op.type)


def _renamed(message: str, twin: Twin) -> str:
    """An error's message, naming the ops that the program ran instead of their twins."""
    names = {earlier.name: op.name for earlier, op in twin.originals.items()}
    return re.sub(r"(?<=node )[\w./>-]+|(?<=')[\w./>-]+(?=')", lambda m: names.get(m[0], m[0]), message)
