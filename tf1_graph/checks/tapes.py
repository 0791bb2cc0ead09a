"""Runs the checks on eager code and tf.function, whose losses are what a gradient tape differentiates."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tf1_graph.checks import broadcast, nonfinite, origins, places, shapes
from tf1_graph.checks.faults import contained
from tf1_graph.checks.places import Stack
from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Operation, Tensor

# Recording slows a step down, so only a line's first tape is recorded, and then one in so many.
STEPS_PER_RECORDING = 200


@dataclass(eq=False)
class _Op:
    """An op that ran eagerly, with as much of a graph op's interface as the checks use."""

    type: str
    inputs: Sequence["_Tensor"] = ()
    attributes: Sequence[Any] = ()  # names and values in turn
    traceback: Stack = ()

    def get_attr(self, name: str) -> Any:
        return dict(zip(self.attributes[::2], self.attributes[1::2], strict=True))[name]


@dataclass(eq=False)
class _Tensor:
    op: _Op
    shape: Any
    dtype: Any


@dataclass
class _Recording:
    keeps_values: bool
    tensors: dict[int, _Tensor] = field(default_factory=dict)
    values: origins.Values = field(default_factory=dict)

    def add(self, op_type: str, inputs: Sequence[Any], attributes: Any, outputs: Sequence[Any]) -> None:
        with contained:
            if outputs and all(map(internals.eager_id, outputs)):  # not so while a tf.function is traced
                flat = [each for given in inputs for each in (given if _is_tensor_list(given) else [given])]
                op = _Op(op_type, [*map(self._input, flat)], attributes or ())
                if self.keeps_values or (
                    op_type in broadcast.PAIRING and broadcast.may_cross(*map(shapes.declared, op.inputs))
                ):
                    op.traceback = places.running()
                for output in outputs:
                    self._keep(op, output)

    def cause(self, spoiled: _Tensor) -> origins.Cause:
        return origins.describe(origins.trace(spoiled, self.values), self.values)

    def _input(self, given: Any) -> _Tensor:
        if known := self.tensors.get(internals.eager_id(given)):
            return known
        made_here = places.running() if self.keeps_values else ()
        if isinstance(given, tf.Variable):
            handle = _Tensor(_Op("VarHandleOp"), tf.TensorShape([]), tf.resource)
            return self._keep(_Op("ReadVariableOp", [handle], traceback=made_here), given)
        if not tf.is_tensor(given):
            return self._keep(_Op("Const", traceback=made_here), np.asarray(given))
        return self._keep(
            _Op("VarHandleOp" if given.dtype == tf.resource else "Const", traceback=made_here), given
        )

    def _keep(self, op: _Op, value: Any) -> _Tensor:
        tensor = _Tensor(op, tf.TensorShape(value.shape), tf.as_dtype(value.dtype))
        # Kept even if nothing will look it up, so that no later tensor has its id.
        self.tensors[internals.eager_id(value) or -id(tensor)] = tensor
        if self.keeps_values and tensor.dtype.is_floating:
            self.values[id(tensor)] = internals.value_off_tape(value)
        return tensor


def _is_tensor_list(given: Any) -> bool:
    return isinstance(given, list | tuple) and any(map(tf.is_tensor, given))


def _reads_weights(op: Operation) -> bool:
    return "Iterator" not in op.type and any(tensor.dtype == tf.resource for tensor in op.inputs)


class _Thread(threading.local):
    open_tapes = 0
    stack: Stack = ()
    recording: _Recording | None = None


class TapeChecks:
    def __init__(self, explain_nan: bool) -> None:
        self._explain_nan = explain_nan
        self._steps: Counter[Stack] = Counter()
        self._spoiled_gradients: dict[Stack, origins.Cause] = {}
        self._thread = _Thread()

    def opened(self) -> None:
        thread = self._thread
        thread.open_tapes += 1
        with contained:
            if thread.open_tapes == 1 and tf.executing_eagerly():
                thread.stack = places.running()
                is_due = self._explain_nan or self._steps[thread.stack] % STEPS_PER_RECORDING == 0
                self._steps[thread.stack] += 1
                thread.recording = _Recording(self._explain_nan) if is_due else None
                if thread.recording:
                    internals.report_eager_ops(thread.recording.add)

    def closed(self) -> None:
        thread = self._thread
        thread.open_tapes = max(thread.open_tapes - 1, 0)
        with contained:
            if thread.recording and not thread.open_tapes:
                internals.report_eager_ops(None)

    def differentiate(
        self, targets: Sequence[Tensor], sources: Sequence[Tensor], compute: Callable[[], Any]
    ) -> Any:
        with contained:
            if any(getattr(source, "dtype", None) == tf.resource for source in sources):
                for loss in targets:
                    if internals.eager_id(loss):
                        self._check_eager(loss)
                    elif isinstance(loss, tf.Tensor):
                        broadcast.check_as_declared(loss.op, _reads_weights)
        recording = self._thread.recording
        if self._explain_nan and recording and self._thread.stack not in self._spoiled_gradients:
            return self._explained(compute, recording)
        return compute()

    def _explained(self, compute: Callable[[], Any], recording: _Recording) -> Any:
        """Record the gradients too: a spoiled one shows in the loss only a step later."""
        internals.report_eager_ops(recording.add)
        try:
            gradients = compute()
        finally:
            if not self._thread.open_tapes:
                internals.report_eager_ops(None)
        with contained:
            for gradient in gradients:
                recorded = recording.tensors.get(internals.eager_id(gradient))
                if recorded and nonfinite.is_spoiled(recording.values.get(id(recorded))):
                    self._spoiled_gradients[self._thread.stack] = recording.cause(recorded)
        return gradients

    def _check_eager(self, loss: Tensor) -> None:
        thread = self._thread
        recording = thread.recording
        recorded = recording.tensors.get(internals.eager_id(loss)) if recording else None
        if recorded:
            broadcast.check_as_declared(recorded.op, _reads_weights)
        value = internals.value_off_tape(loss)
        if nonfinite.is_spoiled(value):
            place, cause = places.innermost(thread.stack), nonfinite.USUAL_CAUSES
            if recording and recorded and recording.keeps_values:
                cause = (self._spoiled_gradients.get(thread.stack) or recording.cause(recorded))(place)
            nonfinite.report(place, value, f"at training step {self._steps[thread.stack]}", cause)
