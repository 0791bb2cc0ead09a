"""Seeds, as TensorFlow 1.15 chose them."""

import contextlib
import random
import weakref
from collections.abc import Callable, Iterator
from typing import Any

from tf1_graph.errors import InputError

MAX_SEED = 2**32 - 1  # NumPy's limit

_default: int | None = None
_seeders: list[Callable[[int], None]] = [random.seed]
_extra_ops: weakref.WeakKeyDictionary[Any, int] = weakref.WeakKeyDictionary()


def check(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"the seed must be from 0 to {MAX_SEED}, not {seed}")


def seed_everything(seed: int) -> None:
    """Seed Python, NumPy, and every graph that has no seed of its own."""
    import numpy as np

    global _default
    check(seed)
    _default = seed
    np.random.seed(seed)
    for seeder in _seeders:
        seeder(seed)


def on_seed(seeder: Callable[[int], None]) -> None:
    """Have `seed_everything` reach a generator that is loaded later than it was called."""
    _seeders.append(seeder)
    if _default is not None:
        seeder(_default)


def is_seeded(graph: Any) -> bool:
    return graph.seed is not None or _default is not None


def op_count(graph: Any) -> int:
    """How many ops `graph` would hold by now on 1.15."""
    return int(graph.version) + _extra_ops.get(graph, 0)


def count_extra_ops(graph: Any, count: int) -> None:
    """Record that 1.15 would have built `count` more ops than we just did."""
    _extra_ops[graph] = _extra_ops.get(graph, 0) + count


@contextlib.contextmanager
def uncounted(graph: Any) -> Iterator[None]:
    """For ops of our own, which must not move the seeds of the program's."""
    before = graph.version
    yield
    count_extra_ops(graph, before - graph.version)


def seed_graph_only(graph: Any, given: int | None) -> int | None:
    """Give an unseeded graph the default seed, and leave the op's seed to TensorFlow."""
    if graph.seed is None:
        graph.seed = _default
    return given


def op_seed(graph: Any, given: int | None) -> int | None:
    """In a seeded graph, a random op with no seed takes the number of ops built before it."""
    seed_graph_only(graph, given)
    return op_count(graph) if given is None and graph.seed is not None else given
