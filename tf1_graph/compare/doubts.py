"""Values that differ while the drift is out of date, since large variables are seen only now and then."""

import math

from tf1_graph.compare.outcome import Difference
from tf1_graph.compare.tolerance import Judge, Pair, relative_gap
from tf1_graph.compare.traces import Fetch


class Doubts:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._held: list[tuple[Fetch, Pair, Difference]] = []
        self._worst: dict[Fetch, float] = {}

    def hold(self, fetch: Fetch, found: Difference) -> bool:
        """False if no drift could explain it."""
        if found.kind != "value" or found.feeds_differ or not (found.reference_value and found.value):
            return False
        values = found.reference_value, found.value
        gap = relative_gap(*values)
        if gap > self._worst.get(fetch, 0.0):  # a smaller one would not be the first to stand
            self._worst[fetch] = gap
            self._held.append((fetch, values, found))
        return math.isfinite(gap)

    def settle(self) -> Difference | None:
        """The first that the drift, as now known, does not explain. All are forgotten."""
        held, self._held, self._worst = self._held, [], {}
        return next((found for fetch, values, found in held if not self._judge.agrees(*values, fetch)), None)
