"""What a lab says when its training is over: in words, as JSON, and as a figure."""

import dataclasses
import textwrap
from typing import Any

import numpy as np

from tf1_graph.labs.errata import ERRATA
from tf1_graph.labs.goldens import Golden, golden_for
from tf1_graph.labs.lab import Run

WIDTH = 100


def verdict(golden: Golden, run: Run) -> dict[str, Any]:
    misses = golden.misses(run)
    shown = misses[0] if misses else golden.headline
    return {
        "lab": golden.lab,
        "kind": golden.kind,
        "source": golden.source,
        "quantity": shown.quantity,
        "epoch": shown.epoch,
        "expected": shown.expected,
        "found": shown.found_in(run),
        "numbers": len(golden.numbers),
        "holds": not misses,
    }


class Report:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._erratum = ERRATA[run.lab.name](run)
        golden = golden_for(run)
        self._golden = verdict(golden, run) if golden else None
        self.holds = self._golden is None or self._golden["holds"]
        self._house = None
        if run.lab.split:
            test = run.rows("test")
            house = int(np.random.RandomState(run.settings.seed).randint(len(run.table.y[test])))
            actual, predicted = run.table.y[test][house], run.predict(test)[house]
            self._house = {"id": house, "actual": float(actual), "predicted": float(predicted)}

    def as_json(self) -> dict[str, Any]:
        run, erratum = self._run, self._erratum
        return {
            "lab": run.lab.name,
            "final_cost": run.history[-1],
            "weights": run.weights,
            "bias": run.bias,
            "history": run.history,
            "validation_history": run.validation_history or None,
            **{name: getattr(run.settings, name) for name in ("epochs", "learning_rate", "start", "seed")},
            "rows": len(run.table.y),
            "rows_left_out": run.table.rows_left_out,
            "test_house": self._house,
            "erratum": {"mistake": erratum.mistake, "right": erratum.right, **erratum.figures},
            "golden": self._golden,
        }

    def as_text(self) -> str:
        run = self._run
        weights = ", ".join(str(np.float32(weight)) for weight in run.weights)
        lines = [f"Final cost: {run.history[-1]:.9g} with W {weights} and b {np.float32(run.bias)!s}"]
        if self._house:
            lines.append(
                "Test house {id}: actual value {actual:g}, predicted {predicted:.4f}".format(**self._house)
            )
        if run.table.rows_left_out:
            lines.append(
                f"Rows: {len(run.table.y)}, after leaving out {run.table.rows_left_out} with an empty cell"
            )
        if run.settings.seed is not None:
            lines.append(f"Seed: {run.settings.seed} (--seed {run.settings.seed} repeats this run)")
        if golden := self._golden:
            lines.append(
                "Golden, {kind}: {quantity} {expected:.9g} in epoch {epoch}; here {found:.9g}.".format(
                    **golden
                )
                + f" It {'holds' if self.holds else 'DOES NOT HOLD'}. Source: {golden['source']}"
            )
        lines += [f"Erratum: {self._erratum.mistake}", f"Right figure: {self._erratum.right}"]
        wrapper = textwrap.TextWrapper(
            WIDTH, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
        )
        return "\n".join(map(wrapper.fill, lines))

    def draw(self) -> None:
        from tf1_graph.linear import plots

        run, erratum = self._run, self._erratum
        rows = run.rows("test")
        scaled = [f"{name}, standardized" for name in run.table.features] * run.settings.standardize
        table = dataclasses.replace(
            run.table, features=scaled or run.table.features, x=run.table.x[rows], y=run.table.y[rows]
        )
        predictions = {"as the tutorial trains it": run.predict(rows)}
        predictions[erratum.right_label] = erratum.right_predictions[rows]
        label = {"after": "training cost", "mean": "mean loss over the epoch", "last": "loss of the last row"}
        curves = {label[run.lab.report]: run.history}
        if run.validation_history:
            curves["validation cost"] = run.validation_history
        title = f"{run.lab.name} (tutorial {run.lab.tutorial})" + ": the test rows" * bool(run.lab.split)
        plots.draw(title, table, predictions, curves)
