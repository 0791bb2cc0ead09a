"""Lets `minimize` in a loop reuse its gradients, which are nine tenths of the ops that it builds."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from tf1_graph.runtime import seeds
from tf1_graph.runtime.cache import Recent
from tf1_graph.runtime.internals import Graph
from tf1_graph.runtime.repeats import has_own_state

MAX_LOSSES = 64
# Two optimizers on one loss are no loop, and their graph should look as it did.
BUILDS_BEFORE_REUSE = 3


@dataclass
class _Built:
    times: int = 0
    reusable: list[Any] | None = None
    op_count: int = 0


def reuse_or_build(graph: Graph, key: Hashable, build: Callable[[], list[Any]]) -> list[Any]:
    """The gradients that `build` would add to `graph`. Calls with equal keys would add equal ops."""
    if not hasattr(graph, "tf1_gradients"):  # on the graph, since a weak table's values would keep it alive
        graph.tf1_gradients = Recent(MAX_LOSSES)
    cache: Recent[_Built] = graph.tf1_gradients
    built = cache.get(key) or _Built()
    cache.put(key, built)
    if built.reusable is not None:
        # Later names and seeds are what they would have been.
        graph.unique_name("gradients")
        seeds.count_extra_ops(graph, built.op_count)
        return list(built.reusable)
    last_op, op_count = graph.version, seeds.op_count(graph)
    gradients = build()
    built.times += 1
    if built.times == BUILDS_BEFORE_REUSE and not any(map(has_own_state, graph.get_operations()[last_op:])):
        built.reusable, built.op_count = list(gradients), seeds.op_count(graph) - op_count
    return gradients
