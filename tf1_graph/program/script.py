"""Runs a .py file as `python FILE` would."""

import ast
import sys
from pathlib import Path
from types import ModuleType

from tf1_graph.program.source import PythonVersion, Script


class ScriptProgram:
    def __init__(self, path: Path, version: PythonVersion) -> None:
        self._script = Script.read(path, version)
        self._code = self._script.code
        self.trees: list[ast.Module] = [self._script.tree]
        self.is_python_2 = self._script.is_python_2
        self.why_python_2 = self._script.why_python_2

    def run(self) -> None:
        main = ModuleType("__main__")
        vars(main).update(__file__=self._code.co_filename, __builtins__=self._script.built_in_names())
        sys.modules["__main__"] = main
        exec(self._code, vars(main))
