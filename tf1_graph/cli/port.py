"""tf1 port"""

import json
import sys
from pathlib import Path
from typing import Any

import click

from tf1_graph.cli import options


@click.command()
@options.program
@click.option(
    "--verify", "ported", type=options.FILE, metavar="PORTED", help="Run both, and compare how they train."
)
@options.comparing
@options.as_json
def port(program: Path, ported: Path | None, as_json: bool, **settings: Any) -> None:
    """Say what a port to TensorFlow 2 must change, or check a finished one.

    PROGRAM is a script, a notebook or a folder. Without --verify it is read, and not run.
    """
    if ported:
        _verify(program, ported, as_json, settings)
    elif any(value not in (None, False) for value in settings.values()):
        raise click.UsageError("options other than --json apply only with --verify")
    else:
        from tf1_graph.porting import report

        files = report.read_program(program)
        options.echo(json.dumps(report.as_json(files)) if as_json else report.as_text(files))


def _verify(program: Path, ported: Path, as_json: bool, settings: dict[str, Any]) -> None:
    from tf1_graph.compare.reports import plain
    from tf1_graph.porting import verify

    outcome = verify.verify(program, ported, options.batch_options(**settings))
    options.echo(json.dumps(outcome.as_json()) if as_json else plain(verify.as_text(outcome)))
    sys.exit(1 if outcome.difference else 0)
