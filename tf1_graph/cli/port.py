"""tf1 port"""

from pathlib import Path

import click

from tf1_graph.cli import options


@click.command()
@click.argument("program", type=options.FILE)
@options.as_json
def port(program: Path, as_json: bool) -> None:
    """Say what a port to TensorFlow 2 must change."""
