"""Sets the process up for one program, and runs it."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tf1_graph.files import writable_folder
from tf1_graph.legacy import activation
from tf1_graph.notes import note
from tf1_graph.program.api import detect_api
from tf1_graph.program.figures import Figures
from tf1_graph.program.modules import OwnModules
from tf1_graph.program.script import ScriptProgram
from tf1_graph.program.source import PythonVersion
from tf1_graph.program.tracebacks import print_error
from tf1_graph.runtime import devices, loading, seeds

if TYPE_CHECKING:
    from tf1_graph.program.notebook import NotebookProgram

INTERRUPTED = 130


@dataclass(frozen=True)
class Settings:
    gpu: str | None = None
    seed: int | None = None
    figures: Path | None = None
    all_figures: bool = False
    logdir: Path | None = None
    api: str = "auto"
    python_version: PythonVersion = "auto"
    diagnostics: bool = True
    explain_nan: bool = False
    draw: bool = True  # whether anyone will look at the figures


def read_program(
    path: Path, version: PythonVersion = "auto", after_cell: Callable[[], None] = lambda: None
) -> "ScriptProgram | NotebookProgram":
    if path.suffix.lower() == ".ipynb":
        from tf1_graph.program import notebook

        return notebook.NotebookProgram(path, version, after_cell)
    return ScriptProgram(path, version)


def run_program(
    path: Path,
    arguments: Sequence[str],
    settings: Settings,
    around: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext,
) -> int:
    """Run a script or notebook as this process's main program, and return its exit status.

    It runs inside `around()`. Raises InputError, before that, if the file or a setting cannot be used.
    """
    is_notebook = path.suffix.lower() == ".ipynb"
    figures = Figures(path.stem, settings.figures, settings.all_figures, is_notebook, settings.draw)
    program = read_program(path, settings.python_version, figures.save_open)
    api = detect_api(program.trees, path.parent) if settings.api == "auto" else int(settings.api)
    if settings.gpu is not None:
        devices.pin(settings.gpu)
    if settings.seed is not None:
        seeds.seed_everything(settings.seed)
    activation.serve_api(api)
    logdir, _ = (folder and writable_folder(folder) for folder in (settings.logdir, settings.figures))

    sys.argv = [str(path), *arguments]
    sys.path[0] = str(path.resolve().parent)
    modules_version = "2" if program.is_python_2 else settings.python_version
    OwnModules(modules_version).install()
    _pass_on_to_spawned_processes(api)
    figures.install()
    if program.why_python_2:
        note(f"running {path} as Python 2, since {program.why_python_2} (--python-version 3 overrides)")

    try:
        with around(), contextlib.ExitStack() as at_end:
            at_end.callback(figures.finish)
            if settings.diagnostics or settings.explain_nan:
                activation.set_diagnostics(True, settings.explain_nan)
            if logdir:
                activation.when_tensorflow_loads(lambda: _dump_graphs(logdir, at_end))
            if program.is_python_2:
                from tf1_graph.program.python2.helpers import finish_line

                at_end.callback(finish_line)
            program.run()
    except (Exception, KeyboardInterrupt) as error:
        if sys.excepthook is sys.__excepthook__ or is_notebook:
            print_error(error)
        else:
            sys.excepthook(type(error), error, error.__traceback__)
        activation.explain_error(error, is_notebook)
        return INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    return 0


def _dump_graphs(logdir: Path, at_end: contextlib.ExitStack) -> None:
    from tf1_graph.program.graphs import GraphDumps

    at_end.callback(GraphDumps(logdir).finish)


def _pass_on_to_spawned_processes(api: int) -> None:
    """On Windows and macOS, a multiprocessing child imports the program afresh, and needs our imports."""

    class ServeApi:
        def __reduce__(self) -> Any:  # the child unpickles this before it imports the program
            return activation.serve_api, (api,)

    def extend(spawn: Any) -> None:
        stock = spawn.get_preparation_data
        spawn.get_preparation_data = lambda name: {**stock(name), "tf1_graph": ServeApi()}

    loading.after_import(extend, "multiprocessing.spawn")
