"""Files that we ship, and files that we write."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tf1_graph.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel has the data inside the package; a checkout has it alongside.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent / "data"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that becomes `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def writable_folder(folder: Path) -> Path:
    """Make `folder` and return its absolute path. Called before a long run, which could not use it after."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write in the folder {folder}: {cause}") from None
    return folder.absolute()
