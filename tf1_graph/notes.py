"""What we tell the user beside their program's output."""

import sys

_causes: set[str] = set()


def note(text: str, cause: str | None = None) -> None:
    """Write `text` to standard error, unless its cause (by default, the text) has had its note."""
    cause = cause or text
    if cause not in _causes:
        _causes.add(cause)
        print(f"tf1: {text}", file=sys.stderr, flush=True)
