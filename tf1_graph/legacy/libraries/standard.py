"""Python's own library."""

import collections.abc
from typing import Any

from tf1_graph.legacy.libraries import add


def restore_collections(collections_module: Any) -> None:
    names = "Callable Hashable Iterable Iterator Mapping MutableMapping MutableSet Sequence Set Sized".split()
    add(collections_module, **{name: getattr(collections.abc, name) for name in names})


def restore_time(time: Any) -> None:
    add(time, clock=time.perf_counter)
