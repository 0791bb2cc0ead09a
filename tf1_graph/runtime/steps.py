"""Turns a flattened request into a function from fed values to fetched ones."""

import contextlib
import functools
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tf1_graph.runtime import internals, quiet, rewrites, threads
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import SessionBridge
from tf1_graph.runtime.repeats import Repeats, Request, Twin

MAX_EXECUTABLES = 128
Step = Callable[[list[Any]], list[Any]]

_OP_NAME = re.compile(r"(?<=node )[\w./>-]+|(?<=')[\w./>-]+(?=')")


@dataclass(frozen=True)
class ShapeAware:
    """A step that costs less if its caller knows the feeds to have the shapes of its last call."""

    for_any_shapes: Step
    for_same_shapes: Step

    def __call__(self, values: list[Any]) -> list[Any]:
        return self.for_any_shapes(values)


class Steps:
    """Compiles the steps of one Session, and keeps the recent ones."""

    def __init__(self, config: Any) -> None:
        self._config = config
        self._lock = threading.Lock()
        self._repeats = Repeats()
        self._compiled: Recent[Step] = Recent(MAX_EXECUTABLES)
        # Only the pool can time a step out, and a program that sizes the pool means to use it.
        self._needs_pool = bool(
            config.operation_timeout_in_ms
            or config.inter_op_parallelism_threads > 1
            or config.session_inter_op_thread_pool
        )
        self._may_run_whole = not config.intra_op_parallelism_threads

    def get(self, session: SessionBridge, request: Request) -> Step:
        # TensorFlow logs on its first compilation, if it was imported before we could tell it not to.
        with self._lock, contextlib.nullcontext() if len(self._compiled) else quiet.loading():
            twin = None
            if request.newest_op() > session.ops_handed_over:
                twin = self._repeats.twin(request, session.ops_handed_over)
                request = twin.request if twin else request
                if request.newest_op() > session.ops_handed_over:
                    session.hand_over_ops()
            step = self._compile(session, request)
            return functools.partial(_run_twin, step, twin) if twin else step

    def _compile(self, session: SessionBridge, request: Request) -> Step:
        key = request.key()
        step = self._compiled.get(key)
        if step is None:
            ops = internals.ancestors(request.roots())
            inline = not (self._needs_pool or threads.needs_pool(ops))
            whole = (
                inline and self._may_run_whole and bool(request.feeds) and threads.is_too_small_to_split(ops)
            )
            ties = rewrites.ties_as_in_1_15(self._config, request, ops)
            request = request._replace(targets=(*request.targets, *ties.kept))
            executable = internals.Executable(session, *request, inline, ties.bypassed)
            step = executable.run_whole if whole else executable.run
            self._compiled.put(key, step)
        return step


def _run_twin(step: Step, twin: Twin, values: list[Any]) -> list[Any]:
    try:
        return step([*values, *twin.constants])
    except tf.errors.OpError as error:
        # Name the ops that the program ran.
        names = {stand_in.name: op.name for stand_in, op in twin.originals.items()}
        message = _OP_NAME.sub(lambda name: names.get(name[0], name[0]), error.message)
        raise type(error)(None, None, message) from None
