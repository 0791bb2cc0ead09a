"""Tells rounding from a real change. docs/comparing.md gives the reasoning.

Training amplifies rounding, so no fixed bound on the distance between two runs would do. But rounding builds
up from the last bit, where a change arrives all at once. So each *step* is judged, with an allowance for how
far apart the runs already were.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from operator import sub

from tf1_graph.compare.traces import Fetch, Value, Variable

STEP_FACTOR = 10  # a step is a small difference of large numbers, so it gets this many times rtol
GROWTH = 10  # how much one call may magnify the drift
# A ReLU that tips over bends a step by s with a chance of about drift / s². This accepts odds of 1 in:
TIPPING_ODDS = 300
FADING = 0.9  # with each update, of an earlier step as the measure of a usual one
LOST = 0.01  # from this drift on, values say little
_EPSILON = 2.0**-23
_NOISE = {"float16": 4 * 2.0**-10, "bfloat16": 4 * 2.0**-7}


@dataclass(frozen=True)
class Tolerances:
    rtol: float = 1e-4
    atol: float = 1e-6
    allow_drift: bool = True


Pair = tuple[Value, Value]


def _gap_and_size(ours: Value, theirs: Value) -> tuple[float, float]:
    """The gap is infinite if they differ in kind. A NaN or an infinity matches only its like."""
    a, b = ours.numbers, theirs.numbers
    if ours.shape != theirs.shape or ours.form != theirs.form or len(a) != len(b):
        return math.inf, 0.0
    if ours.form == "digest":
        return (0.0 if a == b else math.inf), 0.0
    gap, size = math.dist(a, b), max(math.hypot(*a), math.hypot(*b))
    if math.isfinite(gap + size):
        return gap, size
    finite = [(x, y) for x, y in zip(a, b, strict=True) if math.isfinite(x) and math.isfinite(y)]
    if len(finite) == len(a):  # so large that the sum overflowed
        return (0.0 if a == b else math.inf), 0.0
    if any(repr(x) != repr(y) for x, y in zip(a, b, strict=True) if not math.isfinite(x + y)):
        return math.inf, 0.0
    return _gap_and_size(Value((), [x for x, _ in finite]), Value((), [y for _, y in finite]))


def relative_gap(ours: Value, theirs: Value) -> float:
    gap, size = _gap_and_size(ours, theirs)
    return gap / size if size else gap


class Judge:
    """Judges the values of one pair of runs, in order."""

    def __init__(self, tolerances: Tolerances) -> None:
        self._rtol, self._atol = tolerances.rtol, tolerances.atol
        self._allow_drift = tolerances.allow_drift
        self.drift = 0.0  # the largest distance so far between two trained variables, relative to their size
        self._allowed_drift = 0.0
        self._exposure = _EPSILON  # the drift, summed over the updates
        self._peaks: dict[Hashable, float] = {}
        self._usual_steps: dict[Variable, float] = {}

    def is_lost(self) -> bool:
        return self._allowed_drift >= LOST

    def agrees(self, ours: Value, theirs: Value, what: Fetch | Variable | None = None) -> bool:
        """With `what`, the allowance for drift applies."""
        gap, size = _gap_and_size(ours, theirs)
        allowed = self._atol + self._rtol * size
        if what is not None:
            # A loss near its minimum is a square of small differences between numbers of its old size.
            peak = max(self._peaks.get(what, 0.0), math.hypot(*ours.numbers) if size else 0.0)
            if math.isfinite(peak):
                self._peaks[what] = peak
                allowed += GROWTH * self._allowed_drift * math.sqrt(size) * math.sqrt(max(size, peak))
            if isinstance(what, Fetch) and what.jumps:
                allowed += math.sqrt(TIPPING_ODDS * self._allowed_drift) * size
        return gap <= allowed

    def step_agrees(self, variable: Variable, before: Pair, now: Pair, longest: float, kinks: bool) -> bool:
        """`longest` is the longest step of any variable in this update."""
        gap, size = _gap_and_size(*now)
        if gap == 0 or gap == math.inf:
            return gap == 0
        steps = [[*map(sub, new.numbers, old.numbers)] for old, new in zip(before, now, strict=True)]
        error = math.dist(*steps) if len(steps[0]) == len(steps[1]) == len(now[0].numbers) else math.nan
        if not math.isfinite(error):
            return self.agrees(*now, variable)
        length = max(math.hypot(*step) for step in steps)
        size = max(size, self._peaks.get(variable, 0.0))
        noise = _NOISE.get(variable.dtype, 4 * _EPSILON) + GROWTH * self._allowed_drift
        allowed = STEP_FACTOR * self._rtol * length + noise * (size + longest)
        # One row that tips over weighs as much in a step whose rows nearly cancel as in any other.
        usual = max(length, FADING * self._usual_steps.get(variable, 0.0))
        if kinks and self._allow_drift:
            allowed += math.sqrt(TIPPING_ODDS * self._exposure) * usual + STEP_FACTOR * self._rtol * longest
        if error <= allowed:
            self._usual_steps[variable] = usual
        return error <= allowed

    def accept_equal(self, update: dict[Variable, Pair]) -> None:
        for variable, (value, _) in update.items():
            if self._peaks.get(variable, 0.0) < (size := math.hypot(*value.numbers)) < math.inf:
                self._peaks[variable] = size
        self._exposure += self._allowed_drift

    def accept(self, update: dict[Variable, Pair], longest: float) -> None:
        """Take note of how far apart an update has left the runs."""
        for variable, pair in update.items():
            gap, size = _gap_and_size(*pair)
            # Against its peak, since a variable that passes through zero is no further off for that.
            size = self._peaks[variable] = max(size, self._peaks.get(variable, 0.0))
            if gap:
                self.drift = max(self.drift, gap / (size + longest))
        if self._allow_drift:
            self._allowed_drift = self.drift
            self._exposure += self.drift


def step_length(before: Value, now: Value) -> float:
    length = math.dist(before.numbers, now.numbers) if len(before.numbers) == len(now.numbers) else 0.0
    return length if math.isfinite(length) else 0.0
