"""What we tell the user beside their program's output."""

import sys

_causes: set[str] = set()


def show(text: str) -> None:
    """A live notebook replaces this."""
    print(text, file=sys.stderr, flush=True)


def note(text: str, cause: str | None = None) -> None:
    """Show `text`, unless its cause (by default, the text) has had its note."""
    cause = cause or text
    if cause not in _causes:
        _causes.add(cause)
        show(f"tf1: {text}")
