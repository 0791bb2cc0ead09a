"""Options that several commands share, and what they do."""

import math
import shlex
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tf1_graph.notes import note
from tf1_graph.runtime import devices

if TYPE_CHECKING:
    from tf1_graph.compare.batch import Options

FILE = click.Path(path_type=Path, readable=False)  # the code that opens it gives the better message
FOLDER = click.Path(file_okay=False, path_type=Path)

gpu = click.option(
    "--gpu", metavar="N|cpu", help="Run on this GPU, as nvidia-smi numbers them, or on the CPU."
)
seed = click.option("--seed", type=int, metavar="N", help="Seed Python, NumPy and every unseeded graph.")
figures = click.option(
    "--figures", type=FOLDER, metavar="DIR", help="Save figures here, even if there is a display."
)
logdir = click.option("--logdir", type=FOLDER, metavar="DIR", help="Dump the graph here, for TensorBoard.")
learning_rate = click.option("--learning-rate", type=float, metavar="R", help="The size of a step.")
standardize = click.option("--standardize", is_flag=True, help="Scale each feature to mean 0, deviation 1.")
program = click.argument("program", type=FILE)
arguments = click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[ARG]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _finite(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise click.BadParameter("give a number from 0 up")
    return value


def _split(context: click.Context, option: click.Parameter, text: str | None) -> list[str] | None:
    try:
        return None if text is None else shlex.split(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def comparing(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `batch_options` takes."""
    number: dict[str, Any] = {"type": float, "callback": _finite, "metavar": "X"}
    megabytes: dict[str, Any] = {"type": click.IntRange(1), "metavar": "MB"}
    for option in reversed(
        [
            click.option(
                "--rtol", **number, help="Relative tolerance (default 1e-4; a step gets ten times that)."
            ),
            click.option("--atol", **number, help="Absolute tolerance (default 1e-6)."),
            click.option("--no-drift", is_flag=True, help="Make no allowance for rounding that builds up."),
            click.option(
                "--seed", type=int, metavar="N", help="Seed programs with this (default: the trace's, or 0)."
            ),
            click.option(
                "--args", "arguments", callback=_split, metavar="TEXT", help="The programs' arguments."
            ),
            click.option(
                "--data",
                type=click.Path(exists=True, file_okay=False, path_type=Path),
                metavar="DIR",
                help="The lab's files (default: beside the reference).",
            ),
            click.option(
                "--timeout",
                "seconds",
                **number,
                help="Seconds for each (default: 10 times the reference's, at least 30).",
            ),
            click.option("--max-memory", "memory", **megabytes, help="Memory for each (default 4096)."),
            click.option("--max-output", "output", **megabytes, help="Printed output for each (default 16)."),
        ]
    ):
        command = option(command)
    return command


def batch_options(no_drift: bool, **given: Any) -> "Options":
    from tf1_graph.compare.batch import Options
    from tf1_graph.compare.processes import Limits
    from tf1_graph.compare.tolerance import Tolerances

    def take(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := given.pop(name)) is not None}

    tolerances = Tolerances(**take("rtol", "atol"), allow_drift=not no_drift)
    return Options(tolerances=tolerances, limits=Limits(**take("seconds", "memory", "output")), **given)


def echo(text: str) -> None:
    """A file's name, or a line that an error quotes, may hold what the terminal cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding))


def pin(gpu: str | None) -> None:
    """Before TensorFlow is loaded, so that a wrong number is refused at once."""
    if gpu is not None:
        devices.pin(gpu)


def show_notes(notes: Iterable[str]) -> None:
    for text in notes:
        note(text)


def show_figure(draw: Callable[[], None], stem: str, folder: Path | None) -> None:
    """In a window, or as a file, just as for a program's figures."""
    from tf1_graph.program.figures import Figures

    Figures(stem, folder, keep_all=True, always=False).install()
    import matplotlib.pyplot as plt

    draw()
    plt.show()
