"""tf1 port"""

import json
import sys
from pathlib import Path

import click

from tf1_graph.cli import options


@click.command()
@click.argument("program", type=options.FILE)
@options.as_json
def port(program: Path, as_json: bool) -> None:
    """Say what a port to TensorFlow 2 must change.

    PROGRAM is a script, a notebook or a folder. It is read, and not run.
    """
    _report(program, as_json)


def _report(program: Path, as_json: bool) -> None:
    from tf1_graph.porting import report

    files = report.read_program(program)
    text = json.dumps(report.as_json(files)) if as_json else report.as_text(files)
    # A file's name, or a line that an error quotes, may hold what the terminal cannot show.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))
