"""tf1 diff"""

import math
import re
import sys
import tempfile
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tf1_graph.cli import options
from tf1_graph.errors import InputError
from tf1_graph.files import writable_folder

if TYPE_CHECKING:
    from tf1_graph.compare.batch import Batch
    from tf1_graph.compare.outcome import Outcome


@click.command()
@click.argument("reference", type=options.FILE)
@click.argument("candidates", type=options.FILE, nargs=-1, required=True, metavar="CANDIDATE...")
@click.option("--same-start", is_flag=True, help="Give each program the reference's initial values.")
@click.option("--updates-only", is_flag=True, help="Compare the variables, and not the fetched values.")
@options.comparing
@click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Run this many at once (default: one a core)."
)
@click.option("--junit", type=options.FILE, metavar="FILE", help="Write a JUnit XML report.")
@click.option("--gradescope", type=options.FILE, metavar="FILE", help="Write Gradescope's results.json.")
@click.option(
    "--figures", type=options.FOLDER, metavar="DIR", help="Draw each candidate beside the reference."
)
@options.gpu
@options.as_json
def diff(
    reference: Path,
    candidates: tuple[Path, ...],
    updates_only: bool,
    junit: Path | None,
    gradescope: Path | None,
    figures: Path | None,
    gpu: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Find where runs first differ. Each is a trace, a script or a notebook."""
    from tf1_graph.compare import batch, reports

    options.pin(gpu)
    for report in filter(None, (junit, gradescope)):
        if report.is_dir() or report.resolve() in [path.resolve() for path in (reference, *candidates)]:
            raise InputError(f"the report cannot go to {report}, which is a folder or one of the runs")
        writable_folder(report.parent)
    with tempfile.TemporaryDirectory(prefix="tf1-", ignore_cleanup_errors=True) as work:
        chosen = options.batch_options(reads=not updates_only, gpu=gpu, **settings)
        outcomes = _check(
            batch.Batch(reference, candidates, chosen, Path(work)), figures and writable_folder(figures)
        )
    for path, content in ((junit, reports.junit), (gradescope, reports.gradescope)):
        if path:
            reports.write(path, content(reference, outcomes))
    unusable = [
        one.difference.what for one in outcomes if one.difference and one.difference.kind == "unusable"
    ]
    if unusable and len(outcomes) == 1:
        raise InputError(reports.plain(unusable[0]))
    options.echo(reports.as_json(reference, outcomes) if as_json else reports.as_text(outcomes))
    sys.exit(int(any(outcome.difference for outcome in outcomes)))


def _check(batch: "Batch", figures: Path | None) -> "list[Outcome]":
    from rich.console import Console
    from rich.progress import Progress

    console, lock, total = Console(stderr=True), threading.Lock(), len(batch.candidates)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    task, done = progress.add_task("Comparing", total=total), 0
    names: set[str] = set()

    def after_each(outcome: "Outcome", trace: Path | None) -> None:
        nonlocal done
        with lock:
            done += 1
            progress.advance(task)
            if total > 1 and not console.is_terminal and done % math.ceil(total / 10) == 0:
                click.echo(f"tf1: {done} of {total} compared", err=True)
            if figures and trace:
                from tf1_graph.compare.curves import draw
                from tf1_graph.program.figures import save_figure

                path = Path(outcome.candidate)
                is_shared = sum(other.stem == path.stem for other in batch.candidates) > 1
                name = re.sub(
                    r"[^\w.-]", "_", f"{path.resolve().parent.name}-{path.name}" if is_shared else path.stem
                )
                name += f"-{done}" * (name in names)
                names.add(name)
                save_figure(draw(batch.trace, trace, outcome), figures / f"{name}.png")

    with progress:
        return batch.check_all(after_each)
