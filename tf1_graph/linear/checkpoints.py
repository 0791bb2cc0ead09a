"""Saving and resuming a training run, through tf.train.Saver."""

import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tf1_graph.errors import InputError
from tf1_graph.files import writable_folder
from tf1_graph.runtime import internals, seeds
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Operation, Tensor
from tf1_graph.runtime.repeats import has_own_state

SECONDS_BETWEEN_SAVES = 1.0
# Stored beside the model's variables, in the same file, so that the two cannot disagree.
_COSTS, _IDENTITY = "tf1_graph/costs", "tf1_graph/identity"


def _ops_of(fetches: Sequence[Any]) -> list[Operation]:
    ops = internals.ancestors([getattr(fetch, "op", fetch) for fetch in fetches])
    return sorted(ops, key=lambda op: op.name)


def fingerprint(step: Operation, feeds: list[dict[Tensor, Any]], settings: object) -> str:
    """Stands for what decides a run's numbers, besides its variables: the ops, the data, the settings."""
    digest = hashlib.sha256(repr(settings).encode())
    for op in _ops_of([step]):
        if op.type == "Const":
            digest.update(repr(tf.make_ndarray(op.get_attr("value")).tolist()).encode())
        digest.update(f"{op.name} {op.type}".encode())
    for rows in (rows for arrays in feeds for rows in arrays.values()):
        digest.update(
            repr(rows.tolist()).encode() if rows.dtype == object else np.ascontiguousarray(rows).data
        )
    return digest.hexdigest()


def replay_random_ops(session: Any, calls: list[tuple[list[Any], Any]], epochs: int) -> None:
    """Bring dropout and its like to where `epochs` epochs of `calls` left them. No checkpoint holds that."""
    found: dict[tuple[int, ...], list[Operation]] = {}
    replays = []
    for fetches, feeds in calls:
        key = tuple(map(id, fetches))
        if key not in found:
            seeded = (op for op in _ops_of(fetches) if "seed2" in op.node_def.attr and has_own_state(op))
            found[key] = [op for op in seeded if op.graph.is_fetchable(op) and "Queue" not in op.type]
        replays += [(found[key], feeds)] * bool(found[key])
    for _ in range(epochs):
        for ops, feeds in replays:
            session.run(ops, feeds)


class Checkpoints:
    def __init__(self, session: Any, folder: Path, identity: str) -> None:
        self._session = session
        self._folder = writable_folder(folder)
        self._identity = identity
        self._last_save = time.monotonic()
        self._saved_epochs = 0
        with seeds.uncounted(session.graph), internals.outside_all_scopes(session.graph):
            self._costs = tf.placeholder(tf.float64, [None, None])
            own = {
                _COSTS: tf.Variable(
                    self._costs, trainable=False, collections=[], validate_shape=False, use_resource=False
                ),
                _IDENTITY: tf.Variable(identity, trainable=False, collections=[]),
            }
            self._store = [variable.initializer for variable in own.values()]
            model = {variable.op.name: variable for variable in tf.global_variables()}
            self._saver = tf.train.Saver({**model, **own}, max_to_keep=2, save_relative_paths=True)

    def restore(self, epochs: int) -> list[list[float]]:
        """Load the newest checkpoint, if there is one, and return the costs of the epochs that it has run."""
        if not (self._folder / "checkpoint").exists():
            return []
        try:
            state = tf.train.get_checkpoint_state(str(self._folder))
            reader = tf.train.load_checkpoint(state.model_checkpoint_path)
            if not reader.has_tensor(_IDENTITY) or reader.get_tensor(_IDENTITY) != self._identity.encode():
                raise InputError(
                    f"{self._folder} holds a run with another graph, data or settings; use a new folder"
                )
            costs: list[list[float]] = reader.get_tensor(_COSTS).tolist()
            if len(costs) > epochs:
                raise InputError(
                    f"{self._folder} holds a run of {len(costs)} epochs, more than the {epochs} asked for"
                )
            self._saver.restore(self._session, state.model_checkpoint_path)
        except InputError:
            raise
        except (tf.errors.OpError, AttributeError, IndexError, RuntimeError, ValueError) as error:
            raise InputError(
                f"the checkpoint in {self._folder} is damaged: {str(error).splitlines()[0]}"
            ) from None
        self._saver.recover_last_checkpoints(state.all_model_checkpoint_paths)
        self._saved_epochs = len(costs)
        return costs

    def is_due(self) -> bool:
        return not self._saved_epochs or time.monotonic() - self._last_save >= SECONDS_BETWEEN_SAVES

    def save(self, costs: list[list[float]]) -> None:
        if len(costs) > self._saved_epochs:  # writing over the newest one could lose it
            self._session.run(self._store, {self._costs: costs})
            self._saver.save(self._session, str(self._folder / "epoch"), len(costs), write_meta_graph=False)
            self._saved_epochs, self._last_save = len(costs), time.monotonic()
