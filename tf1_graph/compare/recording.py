"""Records a program: on our runtime in this process, or in a new process on any interpreter."""

import contextlib
import functools
import json
import os
import pkgutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tf1_graph.compare import launching, recorder
from tf1_graph.compare.traces import is_program
from tf1_graph.errors import InputError
from tf1_graph.files import writable_folder
from tf1_graph.legacy import activation
from tf1_graph.program.run import Settings, run_program

START_BYTES = 2 * 2**20  # what a trace keeps of initial values by default, so that it is fit to commit
OTHER_API = 86  # the exit status of a job that needs a process of its own
_HAS_TENSORFLOW = """import sys
if sys.version_info[0] == 2: from pkgutil import find_loader as find
else: from importlib.util import find_spec as find
sys.exit(not find("tensorflow"))"""


@dataclass(frozen=True)
class Job:
    program: Path
    arguments: Sequence[str]
    trace: Path
    settings: Settings
    start_bytes: int = 0
    handed: dict[int, list[Any]] = field(default_factory=dict)  # initial values, by variable number
    last_update: int | None = None  # stop there
    api: int | None = None  # that the process is set up for already
    watcher: str = f"{__name__}:watch_sessions"  # tells the recorder what TensorFlow does


def watch_sessions(recording: recorder.Recorder) -> None:
    from tf1_graph.runtime import session
    from tf1_graph.runtime.backend import stock

    version = f"{stock.__version__}, through tf1_graph"
    session.observers.append(recorder.SessionRecorder(recording, stock, version).observe)


@contextlib.contextmanager
def _recording(job: Job) -> Iterator[None]:
    if job.api and job.api != activation.served_api():
        os._exit(OTHER_API)
    seed = job.settings.seed or 0
    recording = recorder.Recorder(str(job.trace), job.program.name, [*job.arguments], seed, job.start_bytes)
    recording.handed = job.handed

    def stop_if_due() -> None:
        if recording.updates == job.last_update:
            recording.finish("it was stopped early")
            os._exit(0)

    if job.last_update:
        recording.after_update = stop_if_due
    activation.when_tensorflow_loads(lambda: pkgutil.resolve_name(job.watcher)(recording))
    with recording:
        yield


def record(job: Job) -> int:
    """Run the job as this process's main program, and return its exit status."""
    return run_program(job.program, job.arguments, job.settings, functools.partial(_recording, job))


def prepare_output(trace: Path, program: Path) -> None:
    """Refuse, before a long run, a place where the trace could not go, or would destroy something."""
    if trace.is_dir() or is_program(trace) or (trace.exists() and not trace.is_file()):
        raise InputError(
            f"{trace} cannot be the trace: give the name of a file, such as {program.stem}.trace"
        )
    writable_folder(trace.parent)


def record_on(python: str, job: Job) -> int:
    """Run the job on another interpreter's own TensorFlow, and return the program's exit status."""
    if not job.program.is_file():
        raise InputError(f"cannot read {job.program}: no such file")
    seed = job.settings.seed or 0
    os.environ.setdefault("MPLBACKEND", "agg")  # a window would wait for ever
    try:
        if subprocess.run([python, "-c", _HAS_TENSORFLOW], capture_output=True).returncode:
            raise InputError(f"{python} is not a Python with TensorFlow")
    except OSError as error:
        raise InputError(f"cannot run {python}: {error.strerror}") from None
    cells = _write_cells(job.program) if job.program.suffix.lower() == ".ipynb" else ""
    command = [python, recorder.__file__, job.trace, seed, job.start_bytes, cells, job.program]
    return launching.become([*map(str, command), *job.arguments], seed)


def _write_cells(notebook: Path) -> str:
    """The recorder removes the file, since this process will be gone."""
    from tf1_graph.program.plain_cells import plain_cells

    cells = plain_cells(notebook)
    with tempfile.NamedTemporaryFile("w", suffix=".json", delete=False) as file:
        json.dump(cells, file)
    return file.name
