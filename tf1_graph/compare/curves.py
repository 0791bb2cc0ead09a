"""Draws two runs side by side, and marks where they part."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from matplotlib.figure import Figure

from tf1_graph.compare.outcome import Outcome
from tf1_graph.compare.reports import plain
from tf1_graph.compare.traces import Trace

KEPT_WHOLE = 300  # points
MAX_CURVES = 64


@dataclass
class _Curve:
    """Thins its points out as they grow, to suit a logarithmic axis."""

    points: list[tuple[int, float]] = field(default_factory=list)
    count: int = 0
    next_kept: int = 0

    def add(self, update: int, value: float) -> None:
        if self.count >= self.next_kept:
            self.points.append((update, value))
            self.next_kept = self.count + 1 + self.count // KEPT_WHOLE
        self.count += 1


def _curves(path: Path) -> tuple[str, _Curve, _Curve]:
    """The scalar that is fetched most often, which is the loss as a rule, and the norm of the variables."""
    scalars: dict[str, _Curve] = {}
    norm, norms, updates = _Curve(), {}, 0
    for call in Trace(path).calls():
        updates += call.site.kind == "update"
        for fetch, value in zip(call.site.fetches, call.values, strict=True):
            if not value.shape and (len(scalars) < MAX_CURVES or str(fetch) in scalars):
                scalars.setdefault(str(fetch), _Curve()).add(updates, value.numbers[0])
        if call.changes:
            norms.update(
                {one: math.hypot(*value.numbers) for one, value in call.changes.items() if one.trainable}
            )
            norm.add(updates, math.hypot(*norms.values()))
    name = max(scalars, key=lambda name: scalars[name].count, default="")
    return name, scalars.get(name, _Curve()), norm


def draw(reference: Path, candidate: Path, outcome: Outcome) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    runs = {"reference": _curves(reference), "candidate": _curves(candidate)}
    titles = [runs["reference"][0] or "no scalar was fetched", "norm of the trainable variables"]
    for panel, (axes, title) in enumerate(zip(figure.subplots(1, 2), titles, strict=True)):
        values = []
        for (name, (_, *curves)), style in zip(runs.items(), ("-", "--"), strict=True):
            points = curves[panel].points
            axes.plot([update for update, _ in points], [value for _, value in points], style, label=name)
            values += [value for _, value in points if math.isfinite(value)]
        if values and 0 <= 100 * min(values) < max(values):
            axes.set_yscale("log")
        if outcome.difference:
            axes.axvline(outcome.difference.update, color="crimson", linestyle=":", label="first difference")
        axes.set_xscale("symlog", linthresh=1)  # most runs part early
        axes.set_xlim(left=-0.2)
        axes.set_xlabel("update")
        axes.set_ylabel(plain(title), parse_math=False)
        axes.legend()
    figure.suptitle(plain(f"{outcome.candidate}: {outcome.headline()}")[:130], parse_math=False, fontsize=10)
    return figure
