"""tf1 fit"""

import csv
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tf1_graph.cli import options
from tf1_graph.runtime.seeds import seed_everything

if TYPE_CHECKING:
    from tf1_graph.linear.fitting import Fit


@click.command()
@click.argument("table", type=options.FILE)
@click.option("--target", metavar="COLUMN", help="The column to predict.  [default: the last]")
@click.option("--features", metavar="A,B", help="The columns to predict from.  [default: all other numbers]")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet.  [default: the first with a table]")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if the file leaves doubt.")
@click.option(
    "--sgd", is_flag=True, help="Use the tutorials' plain gradient descent. The next four imply it."
)
@options.learning_rate
@click.option("--epochs", type=click.IntRange(1), metavar="N", help="Train this long.")
@click.option("--batch-size", type=click.IntRange(1), metavar="N", help="Take this many rows a step.")
@options.standardize
@options.as_json
@options.gpu
@options.seed
@options.figures
@options.logdir
def fit(
    table: Path,
    target: str | None,
    features: str | None,
    sheet: str | None,
    decimal: str | None,
    sgd: bool,
    as_json: bool,
    gpu: str | None,
    seed: int | None,
    figures: Path | None,
    logdir: Path | None,
    **descent: Any,
) -> None:
    """Fit a linear model to a table: .xls, .xlsx or delimited text."""
    options.pin(gpu)
    if seed is not None:
        seed_everything(seed)
    from tf1_graph.linear import fitting

    given = {name: value for name, value in descent.items() if value is not None and value is not False}
    names = None if features is None else next(csv.reader([features], skipinitialspace=True), [])
    plan = fitting.Sgd(**given) if sgd or given else None
    result = fitting.fit(table, target, names, sgd=plan, sheet=sheet, decimal=decimal, logdir=logdir)
    options.show_notes(result.notes)
    click.echo(json.dumps(_as_json(result)) if as_json else _as_text(result))
    if figures:
        from tf1_graph.linear import plots

        drawn = {"fit": result.predict(result.table.x)}, {"mean squared error": result.history}
        options.show_figure(lambda: plots.draw(table.name, result.table, *drawn), table.stem, figures)


def _as_json(result: "Fit") -> dict[str, Any]:
    names = ("weights", "bias", "final_cost", "rows", "converged", "history", "notes")
    return {
        "target": result.table.target,
        **{name: getattr(result, name) for name in names},
        "rows_left_out": result.table.rows_left_out,
    }


def _as_text(result: "Fit") -> str:
    def printable(header: str) -> str:
        return "".join(letter if letter.isprintable() else " " for letter in header)

    terms = [*((printable(name), weight) for name, weight in result.weights.items()), ("(bias)", result.bias)]
    width = max(len(name) for name, _ in terms)
    left_out = result.table.rows_left_out
    return "\n".join(
        [
            f"{printable(result.table.target)}, fitted to {result.rows} rows"
            + f" ({left_out} left out for an empty cell)" * bool(left_out),
            *(f"  {name:<{width}}  {weight: .7g}" for name, weight in terms),
            f"Mean squared error: {result.final_cost:.7g}",
        ]
    )
