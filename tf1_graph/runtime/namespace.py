"""A module whose names are imported when they are first used."""

import pkgutil
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from tf1_graph.runtime import quiet

# Where a name comes from: "module:attribute", "module", or a function that returns its value.
Source = str | Callable[[], Any]


def load(reference: str) -> Any:
    """The object that "module:attribute" or "module" stands for."""
    if reference.partition(":")[0] in sys.modules:
        return pkgutil.resolve_name(reference)
    with quiet.loading():
        return pkgutil.resolve_name(reference if ":" in reference else reference + ":")


class Namespace(ModuleType):
    """Stands in for `tensorflow` or one of its sub-modules, so a program pays only for what it touches."""

    def __init__(self, name: str, sources: Mapping[str, Source] | None = None) -> None:
        super().__init__(name)
        self.__sources = dict(sources or {})
        self.__path__: list[str] = []

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in self.__sources if not name.startswith("_") and self.__loads(name)]
        if name not in self.__sources:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}", name=name, obj=self)
        source = self.__sources[name]
        value = load(source) if isinstance(source, str) else source()
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        return sorted({*self.__sources, *vars(self)})

    def __loads(self, name: str) -> bool:
        """False of a name whose package is not installed, which `import *` has to leave out."""
        try:
            return hasattr(self, name)
        except ModuleNotFoundError:
            return False

    def _provide(self, path: str, source: Source) -> None:
        """Add or replace the dotted name `path`, making the sub-modules on the way to it."""
        name, _, rest = path.partition(".")
        if not rest:
            self.__sources[name] = source
            vars(self).pop(name, None)
            return
        self.__sources.setdefault(name, lambda: Namespace(f"{self.__name__}.{name}"))
        getattr(self, name)._provide(rest, source)


provide = Namespace._provide
