"""Downloads a file whole, or not at all."""

import hashlib
import http.client
import shutil
import sys
import urllib.request
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import wrap_file

from tf1_graph.files import replacing
from tf1_graph.notes import note

TIMEOUT_SECONDS = 30


def download(url: str, path: Path, md5: str | None = None) -> None:
    """Raises OSError if the server cannot be reached, or sends something else."""
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response, replacing(path) as scratch:
            note(f"downloading {url}")
            size = int(response.headers.get("Content-Length", 0))
            shown: dict[str, Any] = {
                "console": Console(stderr=True),
                "transient": True,
                "disable": not sys.stderr.isatty(),
            }
            with (
                wrap_file(response, size, description=path.name, **shown) as source,
                scratch.open("wb") as file,
            ):
                shutil.copyfileobj(source, file)
            if scratch.stat().st_size < size:
                raise OSError("the download broke off")
            if md5 and hashlib.md5(scratch.read_bytes(), usedforsecurity=False).hexdigest() != md5:
                raise OSError("the file's checksum is wrong")
    except http.client.HTTPException as error:
        raise OSError(f"the download broke off ({error!r})") from None
