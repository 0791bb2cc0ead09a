"""What a comparison found, as data and in words."""

import math
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from tf1_graph.compare.traces import Call, Value

_SHOWN = 6


@dataclass(frozen=True)
class Place:
    call: int
    file: str
    line: int

    @classmethod
    def of(cls, call: Call | None) -> "Place | None":
        return cls(call.number, call.site.file, call.site.line) if call else None

    def __str__(self) -> str:
        return f"call {self.call} ({self.file}, line {self.line})"


@dataclass
class Difference:
    kind: str  # "value", "shape", "nan", "start", "feeds", "missing", "extra", "unfinished" or "unusable"
    what: str
    update: int = 0  # how many updates had begun
    place: Place | None = None  # in the candidate
    reference_place: Place | None = None
    tensor: str | None = None
    reference_value: Value | None = None
    value: Value | None = None
    feeds_differ: str | None = None  # from where
    starts_differ: list[str] = field(default_factory=list)
    random_op: str | None = None
    is_pairing_doubtful: bool = False


@dataclass
class Outcome:
    candidate: str
    difference: Difference | None = None
    calls: int = 0  # of the reference, that were compared
    updates: int = 0
    drift: float = 0.0
    remarks: list[str] = field(default_factory=list)
    seconds: float = 0.0
    has_same_start: bool = False

    def headline(self) -> str:
        found = self.difference
        if found is None:
            return f"no difference in {self.calls} calls" + (f", to {self.drift:.0e}" if self.drift else "")
        where = f"{found.place}: " if found.place else ""
        return where + found.what

    def values(self, ours: str, theirs: str) -> list[str]:
        found = self.difference
        sides = (
            [(ours, found.reference_value, found.value), (theirs, found.value, found.reference_value)]
            if found
            else []
        )
        width = max(len(ours), len(theirs)) + 1
        return [f"{name + ':':<{width}} {shown(value, other)}" for name, value, other in sides if value]

    def details(self) -> list[str]:
        found, lines = self.difference, self.values("reference", "candidate")
        if found and found.reference_place:
            during = f", at update {found.update}" if found.update else ""
            lines.append(f"In the reference it is {found.reference_place}{during}.")
        if found and found.kind in ("value", "shape", "nan"):
            feeds = f"The feeds already differed: {found.feeds_differ}." if found.feeds_differ else None
            starts = ", ".join(found.starts_differ)
            lines.append(feeds or "The feeds were the same until then.")
            lines.append(
                f"The initial values already differed: {starts}."
                if starts
                else "The initial values were the same."
            )
        if found and found.is_pairing_doubtful:
            lines.append("Its variables could not be paired beyond doubt; give them the reference's names.")
        elif found and found.starts_differ and not self.has_same_start:
            lines.append("One extra op moves a seeded start; --same-start hands over the reference's.")
        elif found and found.random_op and found.kind == "value":
            lines.append(
                f"The run draws random numbers ({found.random_op}), which one extra op would change."
            )
        return lines + self.remarks

    def as_json(self) -> dict[str, Any]:
        fields = {**asdict(self), "same": self.difference is None, "message": self.headline()}
        for key in ("reference_value", "value") if self.difference else ():
            fields["difference"][key] = _as_json(getattr(self.difference, key))
        return fields


def _as_json(value: Value | None) -> Any:
    if value is None:
        return None
    numbers = [number if math.isfinite(number) else str(number) for number in value.numbers]
    return {"shape": value.shape, "values" if value.form == "whole" else value.form: numbers}


def shown(value: Value, other: Value | None) -> str:
    """A few numbers in full; of more, the one that is furthest from the other's."""
    numbers, shape = value.numbers, list(value.shape)
    comparable = other is not None and other.shape == value.shape and len(other.numbers) == len(numbers)
    if value.form == "digest":
        return f"shape {shape}, digest {int(numbers[0]) if math.isfinite(numbers[0]) else 0:08x}"
    if value.form == "sums":
        apart = (
            f", about {math.dist(numbers, other.numbers):.3g} from the other" if other and comparable else ""
        )
        return f"shape {shape}, norm about {math.hypot(*numbers):.6g}{apart}"
    if not shape:
        return f"{numbers[0]:.9g}"
    if len(numbers) <= _SHOWN or not (other and comparable):
        listed = " ".join(f"{number:.9g}" for number in numbers[:_SHOWN]) + " ..." * (len(numbers) > _SHOWN)
        return f"[{listed}]" + (f" in shape {shape}" if len(shape) > 1 or len(numbers) > _SHOWN else "")
    with np.errstate(all="ignore"):
        at = int(np.argmax(np.abs(np.subtract(numbers, other.numbers))))
    return f"{numbers[at]:.9g} at {[*map(int, np.unravel_index(at, shape))]}, in shape {shape}"
