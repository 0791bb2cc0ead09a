"""Reads and parses a program's source, as the Python that it was written for."""

import ast
import builtins
import copy
import functools
import importlib.util
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType
from typing import Any, Literal

from tf1_graph.errors import InputError
from tf1_graph.files import read_bytes
from tf1_graph.program.python2 import dialect
from tf1_graph.program.python2.meaning import OldMeaning

PythonVersion = Literal["auto", "2", "3"]
MAX_SCRIPT_BYTES = 32 * 2**20


def parse(text: str, filename: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # "\d" in a string drew no warning when these programs were written
        return ast.parse(text, filename)


def respelled(text: str, filename: str, print_function: bool) -> str:
    """Python 2 `text` in Python 3's syntax."""
    try:
        from tf1_graph.program.python2.syntax import respell
    except OSError as error:
        raise InputError(f"the Python 2 parser cannot write its cache: {error}") from None
    return respell(text, filename, print_function)


def syntax_message(error: SyntaxError, place: str, text: str) -> str:
    line = "".join(text.split("\n")[(error.lineno or 1) - 1 :][:1]).strip()
    return f"{place}, line {error.lineno or 1}: {error.msg}" + (f"\n    {line[:200]}" if line else "")


def parse_as(
    text: str, filename: str, version: PythonVersion, print_function: bool
) -> tuple[ast.Module, bool]:
    """The tree of `text`, and whether it was read as Python 2: on request, or as no Python 3."""
    errors: list[SyntaxError] = []
    for is_old in {"auto": (False, True), "2": (True,), "3": (False,)}[version]:
        try:
            tree = parse(respelled(text, filename, print_function) if is_old else text, filename)
            # A stray `print x` among f-strings is a slip, not a reason to change what `/` means.
            if not (errors and dialect.needs_python_3([tree])):
                return tree, is_old
        except SyntaxError as error:
            errors.append(error)
        except ValueError as error:  # a NUL byte, before Python 3.12
            raise SyntaxError(str(error)) from None
        except (RecursionError, MemoryError):
            raise SyntaxError("the code is nested too deeply for Python's parser") from None
    # The Python that read further is the one that it was written for.
    raise max(errors, key=lambda error: error.lineno or 0)


def own_modules(trees: list[ast.Module], folder: Path, only_stars: bool = False) -> Iterator["Script"]:
    """The readable modules in `folder` that the code imports."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        names = []
        if isinstance(node, ast.ImportFrom) and (node.names[0].name == "*" or not only_stars):
            names = [node.module or "", *(f"{node.module or ''}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import) and not only_stars:
            names = [alias.name for alias in node.names]
        for stem in (folder.joinpath(*name.split(".")) for name in names if name):
            for path in (Path(f"{stem}.py"), stem / "__init__.py"):
                try:
                    yield Script.parsed(path, "auto")
                except InputError:
                    continue  # if it is there and broken, importing it will say so


@dataclass
class Script:
    path: Path
    text: str
    tree: ast.Module
    is_python_2: bool
    why_python_2: str | None = None  # if its syntax alone does not show it

    @classmethod
    def read(cls, path: str | Path, version: PythonVersion) -> "Script":
        """Raises InputError if the file is missing, or is no program."""
        script = cls.parsed(Path(path), version)
        if version == "auto" and not script.is_python_2:
            starred = (module.tree for module in own_modules([script.tree], script.path.parent, True))
            if use := dialect.old_name_in([script.tree], starred):
                script = cls.parsed(script.path, "2")
                script.why_python_2 = f"line {use.lineno} uses {use.id}"
        return script

    @classmethod
    def parsed(cls, path: Path, version: PythonVersion) -> "Script":
        """Like `read`, but going by syntax alone."""
        content = read_bytes(path, MAX_SCRIPT_BYTES)
        try:
            text = importlib.util.decode_source(content)
        except (SyntaxError, UnicodeError, LookupError) as error:
            raise InputError(f"{path} is not UTF-8, and declares no other encoding: {error}") from None
        try:
            tree, is_old = parse_as(text, str(path), version, "print_function" in dialect.futures(text))
        except SyntaxError as error:
            raise InputError(syntax_message(error, str(path), text)) from None
        return cls(path, text, tree, is_old)

    @functools.cached_property
    def code(self) -> CodeType:
        tree = self.tree
        if self.is_python_2:
            tree = OldMeaning().visit(copy.deepcopy(tree))
            _forget_columns(tree)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", SyntaxWarning)
                return compile(tree, str(self.path.absolute()), "exec", dont_inherit=True)
        except SyntaxError as error:
            raise InputError(syntax_message(error, str(self.path), self.text)) from None

    def built_in_names(self) -> Any:
        """What the module's `__builtins__` must be."""
        if self.is_python_2:
            from tf1_graph.program.python2.helpers import old_builtins

            return old_builtins()
        return builtins


def _forget_columns(tree: ast.AST) -> None:
    """Respelling moved them, so a traceback would underline the wrong part of the file's line."""
    for node in ast.walk(tree):
        if hasattr(node, "col_offset"):
            node.col_offset = node.end_col_offset = -1  # type: ignore[attr-defined]
