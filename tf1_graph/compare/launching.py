"""Starts a Python whose `set`s of strings have a repeatable order, which is settled before any code runs."""

import os
import subprocess
import sys


def become(command: list[str], seed: int) -> int:
    """Replace this process, so that a signal to it reaches the run. Windows can only wait, for the status."""
    environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
    if os.name == "nt":
        return subprocess.run(command, env=environment).returncode
    os.execvpe(command[0], command, environment)


def start_again(seed: int) -> int:
    return become([sys.executable, *sys.orig_argv[1:]], seed)
