"""Draws docs/performance.png from those rows of docs/performance.md that have TensorFlow as a peer."""

import re

from _environment import ROOT
from matplotlib.figure import Figure

ROW = re.compile(r"(?m)^\| (.+?) \|.*?\| 1\.15: .*?\| ([\d.]+)(?: \(([\d.]+) to ([\d.]+)\))? \| ([\d.]*)")

rows = sorted(ROW.findall((ROOT / "docs/performance.md").read_text("utf-8")), key=lambda row: float(row[1]))
figure = Figure(figsize=(8, 0.25 * len(rows) + 1), layout="constrained")
axes = figure.subplots()
for at, (_, ratio, low, high, goal) in enumerate(rows):
    axes.plot([float(low or ratio), float(high or ratio)], [at, at], color="C0")
    axes.plot(float(ratio), at, "o", color="C0", label="median, and range" if not at else None)
    axes.plot(float(goal or "nan"), at, "|", color="C3", markersize=12, label="goal" if not at else None)
axes.axvline(1, color="gray", linewidth=0.8)
axes.set(xscale="log", xlabel="times as fast as the faster of TensorFlow 1.15 and compat.v1")
axes.set_xticks([1, 2, 5, 10, 20, 50], ["1", "2", "5", "10", "20", "50"])
axes.set_yticks(range(len(rows)), [row[0] for row in rows])
axes.grid(axis="y", linewidth=0.3)
axes.legend(loc="lower right")
figure.savefig(ROOT / "docs/performance.png")
