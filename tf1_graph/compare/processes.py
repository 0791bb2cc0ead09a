"""Runs each job in its own process, under limits. It contains accidents; it is no security sandbox."""

import contextlib
import dataclasses
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tf1_graph.compare.recording import OTHER_API, Job, record
from tf1_graph.errors import InputError

WARM_UP = "TF1_GRAPH_WARM_UP"
_LONGEST_TMPDIR = 75  # bytes; the fork server's socket lies there, and a socket's path is short
# macOS's own libraries do not survive a fork.
_CAN_FORK = sys.platform == "linux" and len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_TMPDIR
_POLL_SECONDS = 0.1
_UNUSABLE = 87


@dataclass(frozen=True)
class Limits:
    seconds: float | None = None
    memory: int = 4096  # megabytes
    output: int = 16  # megabytes


class Processes:
    """Only one may be made in a process, since Python keeps one server to fork from."""

    def __init__(self, seed: int, api: int, typical_program: Path) -> None:
        self._api = api
        self._is_stopping = False
        os.environ.update(PYTHONHASHSEED=str(seed), MPLBACKEND="agg")
        if _CAN_FORK:
            os.environ[WARM_UP] = f"{api} {typical_program.absolute()}"
            multiprocessing.set_forkserver_preload(["tf1_graph.compare.warm"])

    def run(self, job: Job, limits: Limits, cold: bool = False) -> str:
        """Run `job` in its program's folder. Returns why it ended, for a trace that cannot say so itself.

        Raises InputError if the program cannot be read.
        """
        is_warm = _CAN_FORK and not cold
        context: Any = multiprocessing.get_context("forkserver" if is_warm else "spawn")
        log = job.trace.with_suffix(".log")
        log.touch()
        process = context.Process(
            target=_work, args=(dataclasses.replace(job, api=self._api if is_warm else None), log)
        )
        process.start()
        try:
            exceeded = self._watch(process, log, limits)
        finally:
            _kill(process.pid, process.is_alive())
            process.join()
            status = process.exitcode
            process.close()
        if not job.trace.exists():
            if status == OTHER_API and is_warm:
                return self.run(job, limits, cold=True)
            if status == _UNUSABLE:
                raise InputError(log.read_text("utf-8", "replace").strip())
        if status < 0:
            return exceeded or f"it was killed by signal {-status} ({signal.strsignal(-status)})"
        return exceeded or f"it ended its own process, with status {status}"

    def stop(self) -> None:
        self._is_stopping = True

    def _watch(self, process: Any, log: Path, limits: Limits) -> str | None:
        started = time.monotonic()
        while True:
            process.join(_POLL_SECONDS)
            if log.stat().st_size > limits.output * 2**20:
                return f"it printed more than {limits.output} MB (--max-output)"
            if not process.is_alive() or self._is_stopping:
                return None
            if limits.seconds and time.monotonic() - started > limits.seconds:
                return f"it timed out after {limits.seconds:g} seconds (--timeout)"
            if _memory(process.pid) > limits.memory * 2**20:
                return f"it took more than {limits.memory} MB of memory (--max-memory)"


def _family(pid: int) -> list[Any]:
    try:
        return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    except psutil.Error:
        return []


def _memory(pid: int) -> int:
    total = 0
    for member in _family(pid):
        with contextlib.suppress(psutil.Error):
            usage = member.memory_info()
            total += usage.rss - (getattr(usage, "shared", 0) if total else 0)
    return total


def _kill(pid: int, is_alive: bool) -> None:
    for member in _family(pid) if is_alive else ():
        with contextlib.suppress(psutil.Error):
            member.kill()
    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)  # whatever it left behind


def _work(job: Job, log: Path) -> None:
    if hasattr(os, "setsid"):
        os.setsid()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with log.open("ab") as output, open(os.devnull, "rb") as nothing:
        for descriptor, file in enumerate((nothing, output, output)):
            os.dup2(file.fileno(), descriptor)
    os.chdir(job.program.parent)
    multiprocessing.set_start_method(None, force=True)  # the program's to choose
    try:
        sys.exit(record(dataclasses.replace(job, program=Path(job.program.name))))
    except InputError as error:
        print(error)
        sys.exit(_UNUSABLE)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
