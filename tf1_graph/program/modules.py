"""Imports the modules that lie beside a program, each as the Python that it was written for."""

import contextlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from tf1_graph.errors import InputError
from tf1_graph.program.source import PythonVersion, Script

_INSTALLED = {"site-packages", "dist-packages"}


class _Python2Loader(SourceFileLoader):
    """Caches no bytecode, which a plain Python 3 would later pick up."""

    def __init__(self, name: str, script: Script) -> None:
        super().__init__(name, str(script.path))
        self._script = script

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._script.built_in_names()
        exec(self._script.code, vars(module))


class OwnModules:
    """Finds what Python's path finder would, and takes over the Python 2 files that are the user's."""

    def __init__(self, version: PythonVersion) -> None:
        self._version = version
        # Beyond these, a folder on the path is one that the program added, or its own.
        self._libraries = (*(Path(entry) for entry in sys.path[1:] if entry), Path(__file__).parents[1])
        self._program_folder = Path(sys.path[0])

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and isinstance(spec.loader, SourceFileLoader) and self._is_own(spec.loader.path):
            # A Python 2 program's modules ran as Python 2, whether or not they show it.
            for version in dict.fromkeys((self._version, "auto")):
                with contextlib.suppress(InputError):  # Python's own loader reports a broken file
                    script = Script.read(spec.loader.path, version)
                    if script.is_python_2:
                        spec.loader = _Python2Loader(name, script)
                    break
        return spec

    def _is_own(self, file: str) -> bool:
        if any(folder in file for folder in _INSTALLED):
            return False
        for folder in Path(file).parents:
            if folder == self._program_folder or folder in self._libraries:
                return folder == self._program_folder
        return True
