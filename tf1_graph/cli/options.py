"""Options that several commands share."""

from pathlib import Path

import click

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
