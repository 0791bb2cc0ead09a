"""Finds the user's own lines in a stack, and writes them as a note shows them."""

import functools
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from tf1_graph.files import PACKAGE
from tf1_graph.notes import note

_OURS_AND_PYTHONS = (f"{PACKAGE}{os.sep}", f"{Path(os.__file__).parent}{os.sep}", "<frozen ")
_LIBRARY_MARKS = ("site-packages", "dist-packages", "__autograph_generated_file")

# A live notebook sets this, since it compiles each cell under a name that the user never sees.
cell_name: Callable[[str], str | None] | None = None


class Place(NamedTuple):
    filename: str
    lineno: int

    def __str__(self) -> str:
        cell = cell_name and cell_name(self.filename)
        return f"{cell or self.filename.removeprefix(os.getcwd() + os.sep)}, line {self.lineno}"

    def seen_from(self, other: "Place | None") -> str:
        return f"line {self.lineno}" if other and other.filename == self.filename else str(self)


Stack = tuple[Place, ...]  # outermost first


@functools.lru_cache(4096)
def _is_users(filename: str) -> bool:
    return not filename.startswith(_OURS_AND_PYTHONS) and not any(mark in filename for mark in _LIBRARY_MARKS)


def _stack(frames: Iterable[tuple[FrameType, int]]) -> Stack:
    return tuple(
        Place(frame.f_code.co_filename, line) for frame, line in frames if _is_users(frame.f_code.co_filename)
    )


def running() -> Stack:
    frames, frame = [], sys._getframe().f_back
    while frame:  # not walk_stack, which works out the line of every library's frame too
        if _is_users(frame.f_code.co_filename):
            frames.append((frame, frame.f_lineno))
        frame = frame.f_back
    return _stack(reversed(frames))


def raising(error: BaseException) -> Stack:
    return _stack(traceback.walk_tb(error.__traceback__))


def building(op: Any) -> Stack:
    return tuple(
        Place(frame.filename, frame.lineno) for frame in op.traceback or () if _is_users(frame.filename)
    )


def innermost(stack: Stack) -> Place | None:
    return stack[-1] if stack else None


def of(op: Any) -> Place | None:
    """The line of the user's that built `op`."""
    return innermost(building(op))


def named(op: Any, seen_from: Place | None) -> str:
    """Such as "'x' (line 3)"."""
    place = of(op)
    return f"'{op.name}' ({place.seen_from(seen_from)})" if place else f"'{op.name}'"


def note_at(place: Place | None, text: str, cause: str) -> None:
    """Show `text` once for this cause at this place."""
    note(f"{place}: {text}" if place else text, f"{cause} at {place}")
