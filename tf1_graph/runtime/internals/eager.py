"""Watching eager execution: its tapes, ops and values."""

import functools
import threading
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from tensorflow.python.eager import context, imperative_grad, record, tape
from tensorflow.python.framework import op_callbacks, ops
from tensorflow.python.util import (
    compat,
)


class TapeListener(Protocol):
    def opened(self) -> None: ...
    def closed(self) -> None: ...
    def differentiate(self, targets: Any, sources: Any, compute: Callable[[], Any]) -> Any: ...


_STOCK_TAPES = tape.push_new_tape, tape.push_tape, tape.pop_tape, imperative_grad.imperative_grad
_eager_ops = threading.local()


def listen_to_tapes(listener: TapeListener | None) -> None:
    """Tell `listener` of every gradient tape, be it a GradientTape or contrib.eager's."""
    push_new, push, pop, gradients = _STOCK_TAPES

    def telling(tell: Callable[[], None], stock: Any, *args: Any, **keywords: Any) -> Any:
        tell()
        return stock(*args, **keywords)

    def differentiate(*args: Any, **keywords: Any) -> Any:
        assert listener
        return listener.differentiate(args[1], args[2], functools.partial(gradients, *args, **keywords))

    if listener:
        push_new, push = (functools.partial(telling, listener.opened, stock) for stock in (push_new, push))
        pop = functools.partial(telling, listener.closed, pop)
    tape.push_new_tape, tape.push_tape, tape.pop_tape = push_new, push, pop
    imperative_grad.imperative_grad = differentiate if listener else gradients


def report_eager_ops(report: Callable[[str, Any, Any, Any], None] | None) -> None:
    """Call `report(type, inputs, attributes, outputs)` after each op of this thread; None ends that."""
    if callback := vars(_eager_ops).pop("callback", None):
        op_callbacks.remove_op_callback(callback)
    if report:
        _eager_ops.callback = lambda op_type, *facts, **_: report(compat.as_str(op_type), *facts[:3])
        op_callbacks.add_op_callback(_eager_ops.callback)


def function_definition(name: str) -> Any:
    """The FunctionDef of a traced function, or None."""
    eager = context.context()
    return eager.get_function_def(name) if eager.has_function(name) else None


def eager_id(value: Any) -> int:
    """A number that no other eager tensor ever has; 0 for anything else."""
    return value._id + 1 if isinstance(value, ops.EagerTensor) else 0


def value_off_tape(value: Any) -> Any:
    """A tensor's or a variable's value in NumPy, read so that no tape learns of it."""
    if isinstance(value, ops.EagerTensor):
        return value._numpy()
    with record.stop_recording():
        return np.asarray(value)


def seed_eager_ops(seed: int) -> None:
    context.set_global_seed(seed)
