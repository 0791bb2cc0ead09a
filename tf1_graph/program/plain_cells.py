"""A notebook's cells as plain Python, for an interpreter that may have no IPython."""

import ast
import re
from pathlib import Path

from tf1_graph.errors import InputError
from tf1_graph.program.notebook import Cell, read_cells

# What IPython turns a line that starts with % or ! into.
_CALL = re.compile(r"get_ipython\(\)\.(run_line_magic|run_cell_magic|system|getoutput)(\(.*\))$", re.M)
_NO_EFFECT_ON_NUMBERS = (
    "autoreload config load_ext matplotlib pinfo pinfo2 reload_ext tensorboard tensorflow_version who whos"
).split()


def plain_cells(path: Path) -> list[tuple[str, str]]:
    """Each code cell's name and text, with its own line numbers. Raises InputError if one needs IPython."""
    return [(cell.name, _without_ipython(cell)) for cell in read_cells(path)[0]]


def _without_ipython(cell: Cell) -> str:
    def replace(call: re.Match[str]) -> str:
        try:
            first, *rest = ast.literal_eval(f"[{call[2][1:-1]}]")
        except (SyntaxError, ValueError):  # the notebook's own call
            return call[0]
        if call[1] == "run_line_magic" and first == "time":
            return str(rest[0])
        if call[1] == "run_line_magic" and first in _NO_EFFECT_ON_NUMBERS:
            return "pass"
        if call[1] == "system" and not re.search("[{$]", first):  # those may stand for Python's variables
            return f"__import__('os').system({first!r})"
        sign = {"run_line_magic": "%", "run_cell_magic": "%%"}.get(call[1], "!")
        raise InputError(f"{cell.name}: `{sign}{first}` needs IPython, so --python cannot run it")

    cell.parse("auto")  # for its syntax errors
    return _CALL.sub(replace, cell.python())
