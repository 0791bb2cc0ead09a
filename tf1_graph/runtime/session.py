"""The fast Session: TensorFlow's contract, without the work that it repeats on every call."""

import functools
from collections.abc import Callable, Hashable
from typing import Any

from tf1_graph.runtime import devices, internals, quiet, rewrites
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.calls import Call, Uncommon, layout
from tf1_graph.runtime.internals import Graph, Operation, Tensor
from tf1_graph.runtime.repeats import Request
from tf1_graph.runtime.scalars import as_numpy_1
from tf1_graph.runtime.steps import Step, Steps

MAX_CALLS = 256

# Each is called after every `run` that succeeds, with the session, the fetches, the feeds and the result.
observers: list[Callable[[Any, Any, Any, Any], None]] = []

# An observer would have to take each call apart again, which costs more than the diagnostics may. A monitor
# is given a flattened request when it is new, with a way to compile it, and returns the step to run for it.
Monitor = Callable[[Request, Callable[[Request], Step]], Step]
make_monitor: Callable[[Graph], Monitor] | None = None


class _FastSession(internals.SessionBridge):
    _steps: Steps | None = None  # None for a remote target, where compiling a step gains nothing
    _calls_version = 0
    _monitor: Monitor | None = None

    def __init__(self, target: Any = "", graph: Any = None, config: Any = None) -> None:
        self._calls: dict[Hashable, Call] = {}
        devices.settle_environment()
        with quiet.loading():  # the first Session looks for CUDA
            ours = internals.copy_of_config(config)
            if ours is not None:
                devices.configure(ours)
                rewrites.configure(ours)
            super().__init__(target, graph, config if ours is None else ours)
        if not target:
            self._steps = Steps(ours)
        if make_monitor:
            self._monitor = make_monitor(self.graph)

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        """Run `fetches` with the values in `feed_dict`, exactly as TensorFlow's `Session.run` does."""
        call = None
        feeds = {} if feed_dict is None else feed_dict
        try:
            # MonitoredSession passes options that ask for nothing, and so leave run_metadata empty.
            if (run_metadata is None if options is None else not options.ByteSize()) and isinstance(
                feeds, dict
            ):
                # What `layout` gives for graph elements that are not nested, at a third of its cost.
                kind = type(fetches)
                flat = (kind, *map(id, fetches)) if kind is list or kind is tuple else id(fetches)
                call = self._calls.get((flat, *map(id, feeds)))
                if call is None or self._calls_version != self.graph.version:
                    call = self._call_for(fetches, feeds)
                result = call.run(feeds)
        except Uncommon:
            call = None
        except tf.errors.OpError as error:
            self.raise_with_op(error)
        if call is None:
            result = super().run(fetches, feed_dict, options, run_metadata)
        for observe in observers:
            observe(self, fetches, feed_dict, result)
        return result

    def make_callable(self, fetches: Any, feed_list: Any = None, accept_options: bool = False) -> Any:
        """TensorFlow's goes through `run` only if it has feeds."""
        checked = super().make_callable(fetches, feed_list, accept_options)
        return checked if feed_list is not None else functools.partial(self.run, fetches, None)

    def close(self) -> None:
        super().close()
        self._calls.clear()
        self._steps = self._monitor = None

    def _call_for(self, fetches: Any, feeds: dict[Any, Any]) -> Call:
        steps, version = self._steps, self.graph.version
        if steps is None:
            raise Uncommon
        key = (layout(fetches), *map(layout, feeds))
        if version == self._calls_version and (known := self._calls.get(key)):
            return known
        # New ops can narrow a tensor's shape, or forbid feeding it.
        if version != self._calls_version or len(self._calls) >= MAX_CALLS:
            self._calls.clear()
            self._calls_version = version
        call = Call(self.graph, fetches, feeds)
        monitor, compile_step = self._monitor, functools.partial(steps.get, self)
        call.use(monitor(call.request, compile_step) if monitor else compile_step(call.request))
        self._calls[key] = call
        return call

    def run_checked(
        self, fetches: list[Tensor], targets: list[Operation], feeds: list[Tensor], values: list[Any]
    ) -> list[Any] | None:
        steps = self._steps
        if steps is None or any(value.dtype.names for value in values):  # a fed handle aborts a compiled step
            return None
        try:
            return steps.get(self, Request(tuple(fetches), tuple(targets), tuple(feeds)))(values)
        except tf.errors.OpError as error:
            self.raise_with_op(error)

    def monitored(self, fetches: Any, targets: Any, feeds: Any, compile_step: Callable[..., Step]) -> Step:
        monitor = self._monitor
        if monitor is None:
            return compile_step(fetches, targets, feeds)
        request = Request(tuple(fetches), tuple(targets), tuple(feeds))
        return monitor(request, lambda request: compile_step(*request))

    def adapt_fetched(self, values: list[Any]) -> list[Any]:
        return [as_numpy_1(value) for value in values]

    def on_new_ops(self, new_ops: list[Operation]) -> None:
        if self._steps is not None:
            available = [device.name for device in self.list_devices()]
            devices.note_missing_gpu(sorted({op.device for op in new_ops}), available)


class Session(_FastSession, internals.StockSession):
    """`tf.Session`."""


class InteractiveSession(_FastSession, internals.StockInteractiveSession):
    """`tf.InteractiveSession`."""
