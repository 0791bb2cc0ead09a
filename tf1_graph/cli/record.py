"""tf1 record"""

import os
import sys
from pathlib import Path

import click

from tf1_graph.cli import options


@click.command(context_settings={"allow_interspersed_args": False})
@click.option(
    "-o", "--output", "trace", type=options.FILE, required=True, metavar="TRACE", help="The file to write."
)
@click.option("--python", metavar="PATH", help="Run on this interpreter's own TensorFlow.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seed the run with this (default 0).")
@click.option("--full-start", is_flag=True, help="Keep up to 256 MB of initial values, not 2 MB.")
@options.gpu
@options.figures
@options.program
@options.arguments
def record(
    trace: Path,
    python: str | None,
    seed: int,
    full_start: bool,
    gpu: str | None,
    figures: Path | None,
    program: Path,
    arguments: tuple[str, ...],
) -> None:
    """Run a program, and keep what it computed. What follows PROGRAM is the program's."""
    from tf1_graph.compare import launching
    from tf1_graph.runtime import seeds

    seeds.check(seed)
    if os.environ.get("PYTHONHASHSEED") != str(seed) and not python:
        sys.exit(launching.start_again(seed))
    from tf1_graph.compare import recording, traces
    from tf1_graph.program.run import Settings

    recording.prepare_output(trace, program)
    start_bytes = traces.MAX_START_BYTES if full_start else recording.START_BYTES
    job = recording.Job(program, arguments, trace, Settings(gpu=gpu, seed=seed, figures=figures), start_bytes)
    if python:
        options.pin(gpu)
    sys.exit(recording.record_on(python, job) if python else recording.record(job))
