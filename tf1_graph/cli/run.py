"""tf1 run"""

import sys
from pathlib import Path
from typing import Any

import click

from tf1_graph.cli import options


@click.command(context_settings={"allow_interspersed_args": False})
@options.gpu
@options.seed
@options.figures
@click.option("--all-figures", is_flag=True, help="Keep every figure that a loop shows.")
@options.logdir
@click.option(
    "--api",
    type=click.Choice(["auto", "1", "2"]),
    default="auto",
    help="The TensorFlow that the program was written for.",
)
@click.option(
    "--python-version",
    type=click.Choice(["auto", "2", "3"]),
    default="auto",
    help="The Python that the program was written for.",
)
@click.option(
    "--diagnostics/--no-diagnostics", default=True, help="Point out classic mistakes (the default)."
)
@click.option("--explain-nan", is_flag=True, help="Run slowly, and name the op that made a loss NaN.")
@options.program
@options.arguments
def run(program: Path, arguments: tuple[str, ...], **settings: Any) -> None:
    """Run a .py or .ipynb file. What follows PROGRAM is the program's."""
    from tf1_graph.program.run import Settings, run_program

    sys.exit(run_program(program, arguments, Settings(**settings)))
