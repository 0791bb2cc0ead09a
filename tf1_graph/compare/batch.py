"""Holds candidates, which are programs or traces, to one reference."""

import dataclasses
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tf1_graph.compare.diff import Comparison
from tf1_graph.compare.outcome import Difference, Outcome
from tf1_graph.compare.pairing import MAX_PAIRINGS
from tf1_graph.compare.processes import Limits, Processes
from tf1_graph.compare.recording import Job
from tf1_graph.compare.scratch import Folders
from tf1_graph.compare.starts import Starts
from tf1_graph.compare.tolerance import Tolerances
from tf1_graph.compare.traces import MAX_START_BYTES, Trace, is_program
from tf1_graph.errors import InputError
from tf1_graph.program.run import Settings
from tf1_graph.runtime import seeds

MAX_HELD_CALLS = 5000  # a reference this short is read once for all
MIN_SECONDS = 30
SLOWER_BY = 10  # without a limit of time, a candidate may take this many times as long as the reference


@dataclass(frozen=True)
class Options:
    same_start: bool = False
    reads: bool = True  # whether fetched values count, beside the variables
    tolerances: Tolerances = field(default_factory=Tolerances)
    limits: Limits = field(default_factory=Limits)
    seed: int | None = None
    arguments: Sequence[str] | None = None
    data: Path | None = None
    jobs: int | None = None
    gpu: str | None = None
    # Only for ports to TF2: how to record them, and how if they turn out to train in a loop within one call.
    port_watchers: Sequence[str] = ()


class Batch:
    def __init__(self, reference: Path, candidates: Sequence[Path], options: Options, work: Path) -> None:
        """Runs the reference if it is a program. Raises InputError if it cannot serve."""
        self._options, self._work = options, work
        self.reference, self.candidates = reference, candidates
        facts: dict[str, Any] = (
            {"seed": 0, "arguments": []} if is_program(reference) else Trace(reference).facts
        )
        self._seed = facts["seed"] if options.seed is None else options.seed
        self._arguments = facts["arguments"] if options.arguments is None else options.arguments
        seeds.check(self._seed)
        lab = options.data or reference.resolve().parent
        solution = lab / Path(str(facts.get("program", reference.name))).name
        self._folders = Folders(lab, [reference, solution, *candidates])
        programs = [path for path in (reference, *candidates) if is_program(path)]
        self._is_port = bool(options.port_watchers)
        typical = programs[-1 if self._is_port else 0] if programs else reference
        self._processes = Processes(self._seed, 2 if self._is_port else 1, typical)
        self.trace = self._record_reference() if is_program(reference) else reference
        self._starts = Starts(
            Trace(self.trace, options.same_start, self._is_port)
        )  # so any later error is a candidate's
        seconds = options.limits.seconds or max(MIN_SECONDS, SLOWER_BY * self._starts.trace.seconds)
        if self._is_port:  # eager code may be a hundred times slower
            seconds = options.limits.seconds or 0
        self._limits = dataclasses.replace(options.limits, seconds=seconds)
        if not (self._starts.trace.count or self._starts.trace.failure):
            raise InputError(f"the reference, {reference}, made no call of Session.run to compare")
        if options.same_start:
            self._starts.require_whole()
        self._held = None
        if len(candidates) > 1 and self._starts.trace.count <= MAX_HELD_CALLS:
            self._held = Trace(self.trace, squeeze=self._is_port).hold()

    def check_all(self, after_each: Callable[[Outcome, Path | None], None]) -> list[Outcome]:
        """`after_each` gets each outcome as it arrives, with the candidate's trace while that exists."""

        def check(candidate: Path) -> Outcome:
            started = time.monotonic()
            with tempfile.TemporaryDirectory(dir=self._work, ignore_cleanup_errors=True) as folder:
                try:
                    outcome, trace = self._check(candidate, Path(folder))
                except InputError as error:
                    outcome, trace = Outcome("", Difference("unusable", str(error))), None
                outcome.candidate, outcome.seconds = str(candidate), round(time.monotonic() - started, 3)
                after_each(outcome, trace)
            return outcome

        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        pool = ThreadPoolExecutor(self._options.jobs or cores)
        try:
            return list(pool.map(check, self.candidates))
        finally:
            self._processes.stop()
            pool.shutdown(cancel_futures=True)

    def _record_reference(self) -> Path:
        options = self._options
        start_bytes = MAX_START_BYTES if options.same_start else 0
        limits = Limits(None, 2**30, 2**30)  # the limits are for candidates
        trace = self._run(self.reference, self._work, limits, cold=self._is_port, start_bytes=start_bytes)
        if trace.read_through().failure:
            raise InputError(f"the reference, {self.reference}, did not finish: {trace.failure}")
        return trace.path

    def _check(self, candidate: Path, folder: Path) -> tuple[Outcome, Path]:
        options = self._options
        if not is_program(candidate):
            trace = Trace(candidate)
            outcome = self._compare(trace)
            trace.read_through()  # damage beyond the first difference is damage too
            return outcome, candidate
        if not options.same_start:
            trace = self._run(candidate, folder, self._limits)
            return self._compare(trace), trace.path
        for watcher in options.port_watchers or [Job.watcher]:
            last_update = self._starts.updates_to_see_all
            trial = self._run(
                candidate,
                folder,
                self._limits,
                watcher=watcher,
                last_update=last_update,
                start_bytes=MAX_START_BYTES,
            )
            theirs = Starts(trial)
            if not trial.has_update_loop:
                break
        ways = self._starts.ways_to_hand_over(theirs)
        tried = []
        for handed in ways[: 1 if len(ways) > MAX_PAIRINGS else None]:
            trace = self._run(candidate, folder, self._limits, watcher=watcher, handed=handed)
            outcome = self._compare(trace)
            if outcome.difference is None:
                return outcome, trace.path
            tried.append((outcome, trace.path))
        outcome, path = max(tried, key=lambda attempt: attempt[0].calls)
        outcome.has_same_start = True
        if outcome.difference:
            outcome.difference.is_pairing_doubtful = len(ways) > MAX_PAIRINGS
        return outcome, path

    def _compare(self, trace: Trace) -> Outcome:
        reference = self._held or Trace(self.trace, squeeze=self._is_port)
        return Comparison(reference, trace, self._options.tolerances, self._options.reads).outcome()

    def _run(self, program: Path, parent: Path, limits: Limits, cold: bool = False, **job: Any) -> Trace:
        if not program.is_file():
            raise InputError(
                f"cannot read {program}: it is {'a folder' if program.is_dir() else 'not there'}"
            )
        folder = Path(tempfile.mkdtemp(dir=parent))
        copy = self._folders.fill(folder, program, self._arguments)
        api = "2" if "watcher" in job and self._is_port else "auto"
        settings = Settings(self._options.gpu, self._seed, diagnostics=False, api=api, draw=False)
        path = folder / "run.trace"
        ending = self._processes.run(Job(copy, self._arguments, path, settings, **job), limits, cold)
        if not path.exists():
            raise InputError(f"{program} did not start: {ending}")
        trace = Trace(path, "last_update" in job, self._is_port)
        trace.failure = ending
        return trace
