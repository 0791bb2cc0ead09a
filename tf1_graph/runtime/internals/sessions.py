"""Running graphs: compiled steps, and the private parts of TensorFlow's Session."""

import contextlib
import ctypes
import functools
import operator
import sys
import weakref
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np
from tensorflow.core.protobuf import config_pb2
from tensorflow.python.client import pywrap_tf_session, session
from tensorflow.python.eager import context
from tensorflow.python.framework import errors
from tensorflow.python.ops import (
    session_ops,
)
from tensorflow.python.util import (
    _pywrap_util_port,
)

from tf1_graph.runtime import scalars
from tf1_graph.runtime.internals.graphs import Operation, Tensor

TensorHandle = session_ops.TensorHandle
StockSession = session.Session
StockInteractiveSession = session.InteractiveSession


def _exported(symbol: str) -> Callable[[Any], Any] | None:
    """A function of TensorFlow's C++ library, where that exports it (not on Windows)."""
    library = sys.modules[pywrap_tf_session.TF_SessionRunCallable.__module__].__file__
    try:
        return ctypes.PyDLL(library)[symbol]
    except (AttributeError, OSError):
        return None


_set_denormals = _exported("_ZN3tsl4port16SetDenormalStateERKNS0_13DenormalStateE")
_limit_threads = _exported("_ZN10tensorflow26SetPerThreadMaxParallelismEi")
_NO_LIMIT = 1_000_000  # its own default
_SMALL_FEED = 2**20  # bytes
# A fetched array may be the very memory of a variable, a constant or a feed.
_HANDED_OUT: dict[type, Callable[[Any], Any]] = {np.ndarray: np.ndarray.copy, **scalars.OLD_TYPES}


def uses_onednn() -> bool:
    return bool(_pywrap_util_port.IsMklEnabled())


def substitute_session(stock: Any, ours: type) -> None:
    """Make `stock(...)` give one of `ours`, so that Supervisor, Keras and their like get it too."""
    stock.__new__ = lambda cls, *_, **__: object.__new__(ours if cls is stock else cls)


def copy_of_config(config: Any) -> Any:
    """A ConfigProto that we may change. Anything else is left for the Session to refuse."""
    config = context.context().config if config is None else config
    if not isinstance(config, config_pb2.ConfigProto):
        return None
    return config_pb2.ConfigProto.FromString(config.SerializeToString())


class Executable:
    """A sub-graph compiled for one list of feeds and fetches."""

    def __init__(
        self,
        owner: "SessionBridge",
        fetches: Sequence[Tensor],
        targets: Sequence[Operation],
        feeds: Sequence[Tensor],
        on_calling_thread: bool,
        connections: Sequence[tuple[Tensor, Tensor]],
    ) -> None:
        """In each of `connections`, the first tensor takes the place of the second."""
        options = config_pb2.CallableOptions(
            fetch=[tensor.name for tensor in fetches],
            target=[op.name for op in targets],
            feed=[tensor.name for tensor in feeds],
            tensor_connection=[{"from_tensor": new.name, "to_tensor": old.name} for new, old in connections],
        )
        # TensorFlow's threads flush denormal numbers to zero. Ours must too, or leave the work to them.
        self._set_denormals = _set_denormals if on_calling_thread else None
        if self._set_denormals:
            options.run_options.inter_op_thread_pool = -1
        # Not _make_callable_from_options: it hands the session every new op, and keeps the session alive.
        buffer = pywrap_tf_session.TF_NewBufferFromString(options.SerializeToString())
        try:
            self._session = owner._session
            self._handle = pywrap_tf_session.TF_SessionMakeCallable(self._session, buffer)
        finally:
            pywrap_tf_session.TF_DeleteBuffer(buffer)
        weakref.finalize(self, self._release, weakref.ref(owner), self._handle).atexit = False

    def run(self, values: list[Any]) -> list[Any]:
        set_denormals = self._set_denormals
        try:
            if set_denormals:
                set_denormals(b"\1\1")
            fetched = pywrap_tf_session.TF_SessionRunCallable(self._session, self._handle, values, None)
        finally:
            if set_denormals:
                set_denormals(b"\0\0")
        for at, value in enumerate(fetched):
            if hand_out := _HANDED_OUT.get(type(value)):
                fetched[at] = hand_out(value)
        return fetched  # type: ignore[no-any-return]

    def run_whole(self, values: list[Any]) -> list[Any]:
        """As `run`; but if the feeds are small, Eigen splits no op among threads."""
        if not _limit_threads or sum([value.nbytes for value in values]) > _SMALL_FEED:
            return self.run(values)
        try:
            _limit_threads(1)
            return self.run(values)
        finally:
            _limit_threads(_NO_LIMIT)

    @staticmethod
    def _release(owner: Callable[[], "SessionBridge | None"], handle: int) -> None:
        alive = owner()
        if alive is not None and not alive.is_closed():
            with contextlib.suppress(errors.OpError):  # another thread has just closed it
                pywrap_tf_session.TF_SessionReleaseCallable(alive._session, handle)


class SessionBridge(session.BaseSession):
    """Gives public names to the private steps of TensorFlow's Session that ours takes over."""

    ops_handed_over = 0  # the runtime knows the ops up to this number

    def run_checked(
        self, fetches: list[Tensor], targets: list[Operation], feeds: list[Tensor], values: list[Any]
    ) -> list[Any] | None:
        """Run what TensorFlow has flattened and validated, or return None to leave that to it."""
        raise NotImplementedError

    def monitored(self, fetches: Any, targets: Any, feeds: Any, compile_step: Callable[..., Any]) -> Any:
        """The step `compile_step(fetches, targets, feeds)`, as any monitor of the Session wraps it."""
        raise NotImplementedError

    def adapt_fetched(self, values: list[Any]) -> list[Any]:
        raise NotImplementedError

    def on_new_ops(self, new_ops: list[Operation]) -> None:
        raise NotImplementedError

    def is_closed(self) -> bool:
        return self._closed  # type: ignore[no-any-return]

    def hand_over_ops(self) -> None:
        """Tell the runtime of the graph's new ops, at a cost in proportion to the whole graph."""
        self._extend_graph()

    def raise_with_op(self, error: Exception) -> NoReturn:
        """Raise a bare error of the runtime as `run` does: with its op, and where that op was built."""

        def fail() -> None:
            raise error

        raise self._do_call(fail)

    def _extend_graph(self) -> None:
        version = self.graph.version
        if version > self.ops_handed_over:
            self.on_new_ops(self.graph.get_operations()[self.ops_handed_over :])
        super()._extend_graph()
        self.ops_handed_over = max(version, self.ops_handed_over)

    def _do_call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return super()._do_call(function, *arguments)
        except errors.OpError as error:
            error.__suppress_context__ = True  # the context is the same error, without its op
            raise

    def _do_run(
        self, handle: Any, targets: Any, fetches: Any, feeds: Any, options: Any, metadata: Any
    ) -> Any:
        stock = super()._do_run
        if handle is not None:
            return self.adapt_fetched(stock(handle, targets, fetches, feeds, options, metadata))

        def run(tensors: Any, run_ops: Any, fed: Any, values: list[Any]) -> Any:
            # A monitor may run a request of its own first, which must leave `metadata` empty.
            is_the_programs = len(run_ops) == len(targets) and all(map(operator.is_, tensors, fetches))
            extras = (options, metadata) if is_the_programs else (None, None)
            fetched = self.run_checked(tensors, run_ops, fed, values) if extras == (None, None) else None
            if fetched is None:
                by_key = {tensor.ref(): value for tensor, value in zip(fed, values, strict=True)}
                return stock(None, run_ops, tensors, by_key, *extras)
            return fetched

        fed = [key.deref() for key in feeds]
        step = self.monitored(fetches, targets, fed, lambda *request: functools.partial(run, *request))
        return self.adapt_fetched(step([*feeds.values()]))

    def _make_callable_from_options(self, options: Any) -> Any:
        """How Keras runs its steps."""
        make = super()._make_callable_from_options
        stock = make(options)
        element = self.graph.as_graph_element
        try:
            parts = [[*map(element, names)] for names in (options.fetch, options.target, options.feed)]
        except (KeyError, ValueError):
            return stock
        if options.fetch_devices or options.feed_devices:  # then its values are not NumPy's
            return stock

        def compile_step(fetches: Any, targets: Any, feeds: Any) -> Any:
            compiled = stock
            if [*map(id, fetches)] != [*map(id, parts[0])]:
                other = config_pb2.CallableOptions(
                    fetch=[tensor.name for tensor in fetches],
                    target=[op.name for op in targets],
                    feed=[tensor.name for tensor in feeds],
                    tensor_connection=options.tensor_connection,
                )
                compiled = make(other)
            return lambda values: compiled(*values)

        targets = [getattr(target, "op", target) for target in parts[1]]
        step = self.monitored(parts[0], targets, parts[2], compile_step)
        return lambda *values, run_metadata=None: (
            step([*map(np.asarray, values)])
            if run_metadata is None
            else stock(*values, run_metadata=run_metadata)
        )
