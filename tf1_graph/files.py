"""Files that we ship, and files that we write."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tf1_graph.errors import InputError

PACKAGE = Path(__file__).parent
# A wheel has these inside the package; a checkout has them alongside.
_IS_WHEEL = (PACKAGE / "data").is_dir()
DATA = PACKAGE / "data" if _IS_WHEEL else PACKAGE.parent / "data"
HANDOUTS = PACKAGE / "handouts" if _IS_WHEEL else PACKAGE.parent / "scripts" / "labs"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            content = b"" if size > limit else file.read(size or limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if max(size, len(content)) > limit:
        raise InputError(f"{path} is larger than {limit // 2**20} MB, the limit for a file of its kind")
    return content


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
