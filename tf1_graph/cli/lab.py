"""tf1 lab"""

import json
import sys
from pathlib import Path
from typing import Any

import click

from tf1_graph.cli import options
from tf1_graph.labs.catalog import LABS, find_lab
from tf1_graph.labs.lab import Lab, Settings


def _numbers(context: click.Context, option: click.Parameter, text: str | None) -> tuple[float, ...] | None:
    try:
        return None if text is None else tuple(map(float, text.replace("\N{MINUS SIGN}", "-").split(",")))
    except ValueError:
        raise click.BadParameter("give numbers with commas between them, such as --init=0.5,-1") from None


@click.command()
@click.argument("name", required=False)
@click.option("--epochs", "--num_epochs", type=click.IntRange(1), metavar="N", help="Train this long.")
@options.learning_rate
@click.option("--init", "start", callback=_numbers, metavar="W,...,b", help="Start from these values.")
@click.option("--data", type=options.FILE, metavar="FILE", help="Use this table; columns are found by name.")
@options.standardize
@click.option("--checkpoints", type=options.FOLDER, metavar="DIR", help="Save here, and resume from here.")
@click.option(
    "--export", type=options.FOLDER, metavar="DIR", help="Write the lab as a program, with its data."
)
@click.option("--check", is_flag=True, help="Replay every golden run.")
@options.as_json
@options.gpu
@options.seed
@options.figures
@options.logdir
def lab(
    name: str | None,
    export: Path | None,
    check: bool,
    as_json: bool,
    gpu: str | None,
    figures: Path | None,
    **settings: Any,
) -> None:
    """Run one of the five labs. With no NAME, list them."""
    chosen = [find_lab(name)] if name else list(LABS.values())
    if (export or check or not name) and Settings(**settings) != Settings():
        raise click.UsageError(
            "settings apply only to a lab that is named and run, without --check or --export"
        )
    options.pin(gpu)
    if export:
        from tf1_graph.labs.export import export_lab

        for path in dict.fromkeys(path for lab in chosen for path in export_lab(lab, export)):
            click.echo(path)
    elif check:
        _check(chosen, as_json)
    elif name:
        _run(chosen[0], Settings(**settings), as_json, figures)
    elif as_json:
        click.echo(
            json.dumps({lab.name: {"tutorial": lab.tutorial, "summary": lab.summary} for lab in chosen})
        )
    else:
        for lab in chosen:
            click.echo(f"{lab.name:<18}{lab.tutorial}  {lab.summary}")


def _run(lab: Lab, settings: Settings, as_json: bool, figures: Path | None) -> None:
    from tf1_graph.labs.report import Report
    from tf1_graph.labs.running import run_lab

    run = run_lab(lab, settings, log=None if as_json else print)
    report = Report(run)
    options.show_notes(run.table.notes)
    click.echo(json.dumps(report.as_json()) if as_json else f"\n{report.as_text()}")
    if not as_json:
        options.show_figure(report.draw, lab.name, figures)
    sys.exit(0 if report.holds else 1)


def _check(labs: list[Lab], as_json: bool) -> None:
    from tf1_graph.labs.goldens import goldens
    from tf1_graph.labs.report import verdict
    from tf1_graph.labs.running import run_lab

    rows = [
        verdict(golden, run_lab(lab, golden.settings))
        for lab in labs
        for golden in goldens()
        if golden.lab == lab.name
    ]
    holds = all(row["holds"] for row in rows)
    if as_json:
        click.echo(json.dumps({"holds": holds, "goldens": rows}))
    else:
        line = "{lab:<17}{kind:<10}{quantity:<10}{epoch:>5} {expected:>13} {found:>13}  {result:<6} {source}"
        click.echo(line.format_map({key: key for key in (*rows[0], "result")}))
        for row in rows:
            numbers = {key: f"{row[key]:.9g}" for key in ("expected", "found")}
            click.echo(line.format_map({**row, **numbers, "result": "holds" if row["holds"] else "FAILS"}))
    sys.exit(0 if holds else 1)
