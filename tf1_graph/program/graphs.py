"""Dumps the graphs that a program runs, for TensorBoard."""

import tempfile
import threading
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tf1_graph.notes import note
from tf1_graph.runtime import session
from tf1_graph.runtime.backend import tf
from tf1_graph.runtime.internals import Graph


@dataclass
class _Dump:
    folder: Path
    version: int = 0
    file: Path | None = None


class GraphDumps:
    """Writes a graph when it is first run, so that a killed program leaves one, and again at the end."""

    def __init__(self, logdir: Path) -> None:
        self._logdir = logdir
        self._lock = threading.Lock()
        self._dumps: weakref.WeakKeyDictionary[Graph, _Dump] = weakref.WeakKeyDictionary()
        self._count = 0
        self._last_run: Graph = None
        session.observers.append(self._observe)

    def finish(self) -> None:
        graphs = list(self._dumps)
        if not tf.executing_eagerly() and tf.get_default_graph().version:
            graphs.append(tf.get_default_graph())
        for graph in graphs:
            self._write(graph)
        if self._count:
            note(f"graph saved; see it with: tensorboard --logdir {self._logdir}")
        else:
            note("--logdir has nothing to save: the program built no graph")

    def _observe(self, running: Any, *_: Any) -> None:
        if running.graph is not self._last_run:
            with self._lock:
                # The last one may be freed before the end.
                for graph in filter(None, (self._last_run, running.graph)):
                    self._write(graph)
                self._last_run = running.graph

    def _write(self, graph: Graph) -> None:
        if graph not in self._dumps:
            self._count += 1
            self._dumps[graph] = _Dump(self._logdir / (f"graph-{self._count}" if self._count > 1 else ""))
        dump = self._dumps[graph]
        if dump.version == graph.version:
            return
        dump.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=dump.folder, prefix=".") as scratch, graph.as_default():
            tf.summary.FileWriter(scratch, graph, filename_suffix=".graph").close()
            (written,) = Path(scratch).iterdir()
            dump.file = written.replace(dump.file or dump.folder / written.name)
        dump.version = graph.version
