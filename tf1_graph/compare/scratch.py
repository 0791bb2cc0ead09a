"""Makes the folder that a program is run in, so that it finds the lab's data and can spoil none of it."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tf1_graph.notes import note

# Beyond these, a folder is no lab's own, and only what the program names is copied from it.
MAX_FILES = 2000
MAX_BYTES = 200 * 2**20
LEVELS_ABOVE = 3  # how far up a path such as "../data" may lead
_STRING = re.compile(r"""["']([^"'\n]+?)\\?["']""")


class Folders:
    def __init__(self, lab: Path, left_out: Iterable[Path]) -> None:
        """`left_out` are the solution, the submissions and the like, which no other program may find."""
        self._lab = lab.resolve()
        self._left_out = {path.resolve() for path in left_out}
        self._others = {path.parent for path in self._left_out}
        self._listings: dict[Path, list[Path] | None] = {}

    def fill(self, scratch: Path, program: Path, arguments: Sequence[str]) -> Path:
        """Copy in what lies around `program`, then the lab's files over it. The program's own code wins."""
        text = program.read_text("utf-8", "replace")
        named = {part for path in (*_STRING.findall(text), *arguments) for part in re.split(r"[\\/=]", path)}
        if ".." not in named and re.search(r"pardir|\.parents?\b|dirname\([\w.]*dirname", text):
            named.add("..")
        imported = {
            f"{word}{suffix}"
            for line in re.findall(r".*import.*", text)
            for word in re.findall(r"\w+", line)
            for suffix in ("", ".py")
        }
        home = scratch.joinpath(*["lab"] * (LEVELS_ABOVE + 1))
        sources: dict[Path, Path] = {}
        for folder in dict.fromkeys((program.resolve().parent, self._lab)):
            copies = [
                (home / file.relative_to(folder), file) for file in self._beside(folder, named | imported)
            ]
            if ".." in named:
                for above, place in zip(folder.parents, home.parents[:LEVELS_ABOVE], strict=False):
                    copies += [(place / file.relative_to(above), file) for file in self._walk(above, named)]
            sources.update(
                (copy, file) for copy, file in copies if file.suffix != ".py" or copy not in sources
            )
        for copy, file in {**sources, home / program.name: program}.items():
            with contextlib.suppress(OSError):  # if the program needs it, the program will say so
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        return home / program.name

    def _beside(self, folder: Path, named: set[str]) -> Iterable[Path]:
        if folder not in self._listings:
            self._listings[folder] = self._all_if_few(folder)
        if (files := self._listings[folder]) is not None:
            return files
        note(f"{folder} is large, so programs get only the files that they name (--data picks another)")
        return self._walk(folder, named)

    def _all_if_few(self, folder: Path) -> list[Path] | None:
        files, size = [], 0
        for file in self._walk(folder):
            files.append(file)
            size += os.path.getsize(file)
            if len(files) > MAX_FILES or size > MAX_BYTES:
                return None
        return files

    def _walk(self, folder: Path, only: set[str] | None = None) -> Iterator[Path]:
        """The files below `folder`; with `only`, below its entries of those names."""
        for parent, folders, names in os.walk(folder, followlinks=True):
            here = Path(parent)
            if only is not None and here == folder:
                folders[:], names = only.intersection(folders), [*only.intersection(names)]
            folders[:] = [name for name in folders if self._is_wanted_folder(here / name)]
            for file in (here / name for name in names if not name.startswith(".")):
                if file not in self._left_out and file.suffix != ".trace" and os.path.isfile(file):
                    yield file

    def _is_wanted_folder(self, folder: Path) -> bool:
        is_tooling = folder.name.startswith((".", "__pycache__")) or os.path.exists(folder / "pyvenv.cfg")
        leads_back = folder.is_symlink() and folder.resolve() in folder.parents
        return not (is_tooling or leads_back or folder in self._others)
