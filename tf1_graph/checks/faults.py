"""Keeps a fault in a check from reaching the program."""

from types import TracebackType

from tf1_graph.notes import note


class _Contained:
    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> bool:
        if not isinstance(error, Exception):
            return False
        cause = f"{type(error).__name__}: {error}".splitlines()[0][:200]
        note(f"a diagnostic was skipped, which does not affect the program ({cause})", "fault in a check")
        return True


contained = _Contained()
