"""Saves the figures that a program shows, when there is no display to show them on."""

import sys
import weakref
from collections import Counter
from collections.abc import Hashable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from tf1_graph.files import replacing
from tf1_graph.legacy.libraries import wrap
from tf1_graph.notes import note
from tf1_graph.runtime import loading

Figure = Any
DEFAULT_FOLDER = Path("figures")
KEPT_PER_LOOP = 5


def save_figure(figure: Figure, path: Path) -> None:
    try:
        with replacing(path) as scratch:
            figure.savefig(scratch, format="png")
    except OSError as error:
        note(f"cannot save figures in {path.parent}: {error.strerror}")
    else:
        note(f"figure saved to {path}")


class Figures:
    """Takes over pyplot's `show`, once the program imports pyplot."""

    def __init__(
        self, stem: str, folder: Path | None, keep_all: bool, always: bool, draw: bool = True
    ) -> None:
        self._stem = stem
        self._folder = (folder or DEFAULT_FOLDER).absolute()  # the program may change directory
        self._keep_all = keep_all
        self._always = always or folder is not None or not draw
        self._save = save_figure if draw else lambda figure, path: None
        self._pyplot: Any = None
        self._count = 0
        self._shown: Counter[Hashable] = Counter()
        self._dropped: Counter[Hashable] = Counter()
        # The newest figure of each loop. Drawing is slow, so it waits until we know that it is the last.
        self._latest: dict[Hashable, tuple[Figure, Path, str]] = {}
        self._saved: weakref.WeakSet[Figure] = weakref.WeakSet()

    def install(self) -> None:
        loading.after_import(self._take_over, "matplotlib.pyplot")

    def save_open(self) -> None:
        """Save what is open and unsaved, and close it, as a notebook does after each cell."""
        if self._pyplot and self._pyplot.get_fignums() and self._is_saving():
            waiting = [figure for figure, _, _ in self._latest.values()]
            for figure in self._open_figures():
                is_blank = not figure.get_children()[1:]
                if not is_blank and figure not in waiting and (figure.stale or figure not in self._saved):
                    self._save(figure, self._next_path())
            self._pyplot.close("all")

    def finish(self) -> None:
        self.save_open()
        for loop, (figure, path, place) in self._latest.items():
            self._save(figure, path)
            if self._dropped[loop]:
                shown = self._shown[loop]
                note(
                    f"{place} showed {shown} figures in a loop; kept the first"
                    f" {shown - self._dropped[loop] - 1} and the last (--all-figures keeps them all)"
                )
        self._latest.clear()

    def _take_over(self, pyplot: ModuleType) -> None:
        self._pyplot = pyplot
        wrapper: Any
        for owner, name, wrapper in [
            (pyplot, "show", self._show),
            (pyplot, "pause", self._pause),
            (pyplot, "switch_backend", self._switch_backend),
            (pyplot.Figure, "show", self._show_one),
            (pyplot.Figure, "savefig", self._savefig),
        ]:
            wrap(owner, name, wrapper)
        if self._always:
            pyplot.switch_backend("agg")

    def _is_saving(self) -> bool:
        from matplotlib.backends.registry import BackendFilter, backend_registry

        windowless = backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE)
        return self._always or self._pyplot.get_backend().lower() in windowless

    def _switch_backend(self, stock: Any, backend: Any) -> None:
        """A program may name a window toolkit that cannot start here."""
        if self._always:
            return stock("agg")  # type: ignore[no-any-return]
        if sys._getframe(2).f_code is stock.__code__:  # pyplot trying each toolkit in turn
            return stock(backend)  # type: ignore[no-any-return]
        try:
            stock(backend)
        except ImportError:
            stock("agg")

    def _show(self, stock: Any, *args: Any, block: bool | None = None) -> None:
        block = args[0] if args else block
        if not self._is_saving():
            return stock(block=block)  # type: ignore[no-any-return]
        figures = self._open_figures()
        self._keep(figures)
        # A window that does not block stays open, and the program goes on drawing in it.
        if not self._pyplot.isinteractive() if block is None else block:
            self._pyplot.close("all")

    def _show_one(self, stock: Any, figure: Figure, *args: Any, **kwargs: Any) -> None:
        if self._is_saving():
            self._keep([figure])
        else:
            stock(figure, *args, **kwargs)

    def _pause(self, stock: Any, interval: float) -> None:
        if self._is_saving():
            self._keep(self._open_figures())  # nobody is watching, so there is nothing to wait for
        else:
            stock(interval)

    def _savefig(self, stock: Any, figure: Figure, *args: Any, **kwargs: Any) -> None:
        stock(figure, *args, **kwargs)
        self._saved.add(figure)
        figure.stale = False  # any later change sets it again

    def _open_figures(self) -> list[Figure]:
        current = self._pyplot.get_fignums() and self._pyplot.gcf()
        figures = [self._pyplot.figure(number) for number in self._pyplot.get_fignums()]
        if current:
            self._pyplot.figure(current)
        return figures

    def _keep(self, figures: list[Figure]) -> None:
        loop, place = _call_site()
        is_repeat = loop in self._shown  # one show() of many figures is no loop
        for figure in figures:
            self._shown[loop] += 1
            if is_repeat and self._shown[loop] > KEPT_PER_LOOP and not self._keep_all:
                self._dropped[loop] += loop in self._latest
                self._latest[loop] = (figure, self._next_path(), place)
            else:
                self._save(figure, self._next_path())

    def _next_path(self) -> Path:
        self._count += 1
        return self._folder / f"{self._stem}-{self._count:03}.png"


def _call_site() -> tuple[Hashable, str]:
    """The whole stack, which repeats only in a loop, and the line that called pyplot."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename not in (__file__, wrap.__code__.co_filename):
            frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return tuple(frames), f"{Path(frames[0][0]).name}, line {frames[0][1]}"
