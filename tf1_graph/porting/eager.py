"""Records the updates of a TF2 program's trainable variables, be they made eagerly or in a tf.function."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tf1_graph.compare.recorder import RANDOM, WRITER, Recorder, Variable, changes_of, label_at
from tf1_graph.compare.recording import watch_sessions
from tf1_graph.porting.functions import effects_of
from tf1_graph.runtime import internals
from tf1_graph.runtime.backend import stock as tf

_ONLY_ASKS = ("VarIsInitializedOp", "VariableShape", "DestroyResourceOp")


@dataclass(eq=False)
class _Watched:
    tensor: Any
    variable: Variable
    starts: list[Any] = field(default_factory=list)  # its own and the handed ones
    was_read: bool = False
    was_trained: bool = False  # since its last start


class _Updates:
    """An eager update is a run of writes; it ends when one of the written variables is used again."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._by_handle: dict[int, _Watched] = {}
        self._written: dict[_Watched, Any] = {}
        self._stale: dict[Variable, Any] = {}  # the values of large variables, until they are due
        self._place = ("", 0)
        self._random: str | None = None
        self._is_busy = self._has_begun = self._loops = False
        recorder.before_finish.append(self._settle)

    def create(self, next_creator: Any, **settings: Any) -> Any:
        self._is_busy, was_busy = True, self._is_busy  # its initializer is no randomness of training
        try:
            tensor = next_creator(**settings)
            if tensor.trainable and tf.executing_eagerly_outside_functions():
                with tf.init_scope():
                    self._watch(tensor)
            return tensor
        finally:
            self._is_busy = was_busy

    def _watch(self, tensor: Any) -> None:
        name, label = tensor.name.partition(":")[0], label_at([self._recorder.place()])
        variable = self._recorder.declare(name, label, tensor.shape.as_list(), tensor.dtype.name, True, False)
        watched = self._by_handle[id(tensor.handle)] = _Watched(tensor, variable)
        if tensor.is_initialized():
            self._start(watched, internals.value_off_tape(tensor))

    def observe(self, op_type: str, inputs: Any, attributes: Any, outputs: Any) -> None:
        if "Shuffle" in op_type:  # also while it is traced, as for Keras's batches
            self._random = self._random or op_type
        if self._is_busy or op_type in _ONLY_ASKS or not tf.executing_eagerly():
            return
        used = {at: self._by_handle[id(one)] for at, one in enumerate(inputs) if id(one) in self._by_handle}
        effects = effects_of(op_type)
        random = effects.random if effects else op_type if RANDOM.search(op_type) else None
        if random and (self._has_begun or used):
            self._random = self._random or random
        if not used:
            return
        writes = effects.writes if effects else Counter(used.keys() if WRITER.match(op_type) else ())
        self._is_busy = True
        try:
            self._take(used, writes, bool(effects), op_type == "AssignVariableOp")
        finally:
            self._is_busy = False

    def _take(
        self, used: dict[int, _Watched], writes: Counter[int], is_function: bool, is_plain: bool
    ) -> None:
        if any(one in self._written for one in used.values()):
            self._end_update()
        for at, one in used.items():
            if not writes[at]:
                one.was_read = self._has_begun = True
                continue
            value = internals.value_off_tape(one.tensor)
            is_reset = is_plain and (
                not one.was_read or any(np.array_equal(value, old) for old in one.starts)
            )
            if is_reset or not one.starts:
                self._end_update()
                self._start(one, value)
                continue
            if not self._written:
                self._place = self._recorder.place()
            self._written[one] = value
            self._loops |= writes[at] > 1
            one.was_read = one.was_trained = True
        if is_function:
            self._end_update()

    def _start(self, one: _Watched, value: Any) -> None:
        recorder = self._recorder
        if one.starts and not one.was_trained:
            one.variable.starts -= 1  # this one takes the place of the last
        one.starts.append(value)
        one.was_trained = False
        if (handed := recorder.start_for(one.variable)) is not None:
            value = handed.astype(value.dtype).reshape(value.shape)
            one.tensor.assign(value)
            one.starts.append(value)
        recorder.keep_start(one.variable, value)
        self._stale.pop(one.variable, None)
        self._write("init", recorder.place(), {one.variable: value})

    def _end_update(self) -> None:
        if not self._written:
            return
        values = {one.variable: value for one, value in self._written.items()}
        self._written = {}
        self._stale.update({variable: values.pop(variable) for variable in [*values] if variable.is_large})
        if self._recorder.count_update():
            values, self._stale = {**values, **self._stale}, {}
        self._write("update", self._place, values)
        if self._recorder.after_update:
            self._recorder.after_update()

    def _write(self, kind: str, place: tuple[str, int], values: dict[Variable, Any]) -> None:
        fields: dict[str, Any] = {
            "kind": kind,
            "fetches": [],
            "feeds": [],
            "random": self._random,
            "kinks": False,
            "loop": self._loops,
        }
        site, _ = self._recorder.site((place, kind, self._random, self._loops), lambda: (fields, None))
        self._recorder.call(site, "", "", changes_of(values, values.values()))

    def _settle(self) -> None:
        self._end_update()
        self._recorder.keep_last(self._stale, self._stale.values())


_open_scopes: list[Any] = []  # a scope that is collected closes


def watch(recorder: Recorder) -> None:
    watch_sessions(recorder)  # a port may keep a Session
    updates = _Updates(recorder)
    _open_scopes.append(tf.variable_creator_scope(updates.create))
    _open_scopes[-1].__enter__()
    internals.report_eager_ops(updates.observe)


def watch_op_by_op(recorder: Recorder) -> None:
    """Slower, but it sees each update of a loop inside a tf.function."""
    tf.config.run_functions_eagerly(True)
    watch(recorder)
