"""Options that several commands share, and what they do."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from tf1_graph.notes import note
from tf1_graph.runtime import devices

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
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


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
