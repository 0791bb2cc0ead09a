"""The `tf1_trace` fixture. pytest loads this file for every project, so it imports nothing heavy."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

import pytest


def pytest_addoption(parser: Any) -> None:
    parser.getgroup("tf1_graph").addoption(
        "--tf1-record", action="store_true", help="Record the traces of the tf1_trace fixture again."
    )


@pytest.fixture
def tf1_trace(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Holds a program to a stored trace: `tf1_trace("lab.py")`. Paths count from the test's file."""

    def hold(
        program: str | PathLike[str],
        trace: str | PathLike[str] | None = None,
        *,
        arguments: Sequence[str] = (),
        seed: int = 0,
        options: Sequence[str] = (),
    ) -> None:
        """`trace` is by default beside the program, as NAME.trace. `options` are those of `tf1 diff`."""
        __tracebackhide__ = True
        path = request.path.parent / program
        stored = path.with_suffix(".trace") if trace is None else request.path.parent / trace
        command: list[Any]
        if request.config.getoption("tf1_record"):
            command = ["record", f"--seed={seed}", "-o", stored, "--", path, *arguments]
        elif stored.exists():
            command = ["diff", f"--seed={seed}", f"--args={shlex.join(arguments)}", f"--data={path.parent}"]
            command += [*options, "--", stored, path]
        else:
            pytest.fail(f"{stored} is not there; make it with pytest --tf1-record", pytrace=False)
        command = [sys.executable, "-m", "tf1_graph", *command]
        done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, errors="replace")
        if done.returncode:
            pytest.fail(done.stdout[-5000:] + done.stderr[-5000:], pytrace=False)

    return hold
