"""Sets up the checkout's own virtual environment, for the scripts beside this file."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str) -> Path:
    """Install the project with `extra`, unless that is done for today's setup.cfg. Returns its Python."""
    if sys.version_info < (3, 10):  # noqa: UP036  (this runs before anything could check the version)
        sys.exit("tf1_graph needs Python 3.10 or newer")
    stamp = FOLDER / f".has-{extra}"
    wanted = hashlib.sha256((ROOT / "setup.cfg").read_bytes() + bytes(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Setting up {FOLDER}; this takes a few minutes, once.", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
        install = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]"]
        if subprocess.run(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit("pip could not install the project; its message is above")
        stamp.write_text(wanted)
    return PYTHON


def become(*command: "str | Path") -> NoReturn:
    if os.name == "nt":  # where exec would return to the prompt at once
        sys.exit(subprocess.run(command).returncode)
    os.execv(command[0], [*command])
