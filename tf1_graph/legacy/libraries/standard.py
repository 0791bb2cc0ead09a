"""Python's own library, and the flags of Abseil."""

import collections.abc
import sys
from typing import Any

from tf1_graph.legacy.libraries import add, wrap


def restore_collections(collections_module: Any) -> None:
    names = "Callable Hashable Iterable Iterator Mapping MutableMapping MutableSet Sequence Set Sized".split()
    add(collections_module, **{name: getattr(collections.abc, name) for name in names})


def restore_flags(flags: Any) -> None:
    """`tf.flags.FLAGS` had this method until 1.5."""
    add(flags.FlagValues, _parse_flags=lambda values: values(sys.argv, known_only=True)[1:])


def restore_random(random: Any) -> None:
    def sample(stock: Any, population: Any, *args: Any, **keywords: Any) -> Any:
        is_set = isinstance(population, collections.abc.Set)  # such as a dictionary's keys
        return stock(tuple(population) if is_set else population, *args, **keywords)

    def seed(stock: Any, a: Any = None, *args: Any, **keywords: Any) -> None:
        stock(hash(a) % 2**64 if type(a).__module__ == "numpy" else a, *args, **keywords)

    wrap(random, "sample", sample)
    wrap(random, "seed", seed)


def restore_time(time: Any) -> None:
    add(time, clock=time.perf_counter)
