"""Runs a notebook's code cells in order, in this process, and prints what they would show."""

import ast
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.displayhook import DisplayHook
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tf1_graph.errors import InputError
from tf1_graph.files import read_bytes
from tf1_graph.legacy import kernel
from tf1_graph.program import source
from tf1_graph.program.python2 import dialect
from tf1_graph.program.python2.meaning import OldMeaning

MAX_NOTEBOOK_BYTES = 512 * 2**20  # stored outputs make them large
# Cell magics whose body is Python.
_WRAPPING_MAGICS = ("%%time", "%%capture", "%%prun")


def _read(path: Path) -> Any:
    content = read_bytes(path, MAX_NOTEBOOK_BYTES)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Not nbformat.reads, which also validates: flaws in metadata or old outputs do not concern us.
            notebook = nbformat.convert(nbformat.reader.reads(content.decode("utf-8-sig")), 4)
        if not all(isinstance(cell.source, str) for cell in notebook.cells if cell.cell_type == "code"):
            raise ValueError("a code cell's source is not text")
        if not isinstance(notebook.metadata, dict):
            raise ValueError("its metadata is not an object")
    except Exception as error:
        cause = error.__cause__ if isinstance(error.__cause__, ValueError) else error
        raise InputError(f"{path} is not a readable notebook: {str(cause).splitlines()[0][:200]}") from None
    return notebook


@dataclass
class Cell:
    number: int  # among the code cells
    name: str
    text: str
    print_function: bool

    def python(self) -> str:
        """The text with its magics spelled as calls, and with the cell's own line numbers."""
        first, _, body = self.text.lstrip().partition("\n")
        code = body if first.startswith(_WRAPPING_MAGICS) else self.text
        skipped = self.text[: len(self.text) - len(code.lstrip())].count("\n") if code.strip() else 0
        lines = TransformerManager().transform_cell(code).splitlines(True)
        return "\n" * skipped + "".join(kernel.name_spaced_magics(lines))

    def parse(self, version: source.PythonVersion) -> tuple[ast.Module, bool]:
        """The tree, and whether it was read as Python 2."""
        try:
            return source.parse_as(self.python(), self.name, version, self.print_function)
        except SyntaxError as error:
            raise InputError(source.syntax_message(error, self.name, self.text)) from None


def read_cells(path: Path) -> tuple[list[Cell], str]:
    """The code cells, and the version of the Python that saved them, if the file says."""
    notebook = _read(path)
    spec, language = (
        entry if isinstance(entry := notebook.metadata.get(key), dict) else {}
        for key in ("kernelspec", "language_info")
    )
    if str(spec.get("language") or "python").lower() != "python":
        raise InputError(f"{path} is a notebook for {spec['language']}, not for Python")
    texts = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    print_function = "print_function" in dialect.futures("\n".join(texts))
    cells = [
        Cell(number, f"{path}, cell {number}", text, print_function) for number, text in enumerate(texts, 1)
    ]
    return cells, str(language.get("version"))


class _PlainResult(DisplayHook):
    def write_output_prompt(self) -> None:
        """No "Out[3]:" before a cell's value."""


class _Shell(InteractiveShell):
    displayhook_class = _PlainResult
    cell_name = "cell"

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """The error ends the run, and is shown then."""

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no prompt whose event loop would need a hook."""


class NotebookProgram:
    def __init__(self, path: Path, version: source.PythonVersion, after_cell: Callable[[], None]) -> None:
        self._cells, saved_by = read_cells(path)
        self._after_cell = after_cell
        parsed = [cell.parse(version) for cell in self._cells]
        self.trees: list[ast.Module] = [tree for tree, _ in parsed]
        self.is_python_2 = any(is_old for _, is_old in parsed)
        self.why_python_2 = None
        if version == "auto" and not self.is_python_2:
            starred = (module.tree for module in source.own_modules(self.trees, path.parent, True))
            if use := dialect.old_name_in(self.trees, starred):
                self.why_python_2 = f"it uses {use.id}"
            elif saved_by.startswith("2.") and not dialect.needs_python_3(self.trees):
                self.why_python_2 = "it was saved from a Python 2 kernel"
            self.is_python_2 = self.why_python_2 is not None

    def run(self) -> None:
        shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}), colors="nocolor")
        kernel.prepare(shell)
        # Figures go to files, and the TensorFlow version is chosen already.
        for magic in ("matplotlib", "tensorflow_version"):
            shell.register_magic_function(lambda line: None, magic_name=magic)
        shell.enable_matplotlib = lambda gui=None: (None, "agg")  # for %pylab
        warnings.filterwarnings("ignore", "To exit: use")  # advice for a prompt
        shell.compile.get_code_name = lambda *_: shell.cell_name
        if self.is_python_2:
            self._speak_python_2(shell)
        for cell in self._cells:
            shell.cell_name = cell.name
            shell.run_cell(cell.text, store_history=True).raise_error()
            self._after_cell()

    def _speak_python_2(self, shell: _Shell) -> None:
        from tf1_graph.program.python2.helpers import finish_line, old_builtins

        seen_futures: set[str] = set()

        def respell(lines: list[str]) -> list[str]:
            text = "".join(lines)
            seen_futures.update(dialect.futures(text))
            return source.respelled(text, shell.cell_name, "print_function" in seen_futures).splitlines(True)

        shell.input_transformers_post.append(respell)
        shell.ast_transformers.append(OldMeaning())
        shell.user_ns["__builtins__"] = {**old_builtins(), "get_ipython": shell.get_ipython}
        shell.events.register("post_execute", finish_line)
