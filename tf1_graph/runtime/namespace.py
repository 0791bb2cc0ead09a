"""A module whose names are imported when they are first used."""

import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from tf1_graph.runtime import loading, quiet

# Where a name comes from: "module:attribute", "module", or a function that returns its value.
Source = str | Callable[[], Any]
# Given a missing name's full spelling, the message for it, or None for Python's usual one.
explain_missing: Callable[[str], str | None] = lambda name: None  # noqa: E731
# The Keras behind tf.layers imports these for its `fit`, its callbacks and its files.
_KERAS_EXTRAS = ("h5py", "requests", "tensorflow.python.keras.engine.training_v1")


def load(reference: str) -> Any:
    """The object that "module:attribute" or "module" stands for."""
    module, _, attribute = reference.partition(":")
    if module not in sys.modules:
        with quiet.loading(), loading.shortcuts(), loading.put_off(*_KERAS_EXTRAS):
            importlib.import_module(module)
    return pkgutil.resolve_name(f"{module}:{attribute}")


def member(module: Any, name: str) -> Any:
    """An attribute of `module`, or a sub-module that nobody has imported yet."""
    try:
        return getattr(module, name)
    except AttributeError:
        is_package = not isinstance(module, Namespace) and hasattr(module, "__path__")
        if not (is_package and name.isidentifier() and importlib.util.find_spec(f"{module.__name__}.{name}")):
            raise
    return load(f"{module.__name__}.{name}")


class Namespace(ModuleType):
    """Stands in for `tensorflow` or one of its sub-modules, so a program pays only for what it touches."""

    def __init__(self, name: str, sources: Mapping[str, Source] | None = None) -> None:
        super().__init__(name)
        self.__sources = dict(sources or {})
        self.__behind: list[Source] = []  # modules that have the names that we do not list
        self.__path__: list[str] = []

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in dir(self) if not name.startswith("_") and self.__loads(name)]
        if name in self.__sources:
            value = _value(self.__sources[name])
        else:
            for source in () if name.startswith("__") else self.__behind:
                module = _value(source)
                try:
                    value = member(module, name)
                    break
                except AttributeError:
                    continue
            else:
                usual = f"module {self.__name__!r} has no attribute {name!r}"
                raise AttributeError(explain_missing(f"{self.__name__}.{name}") or usual, name=name, obj=self)
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        behind = (name for source in self.__behind for name in dir(_value(source)))
        return sorted({*self.__sources, *vars(self), *behind})

    def __loads(self, name: str) -> bool:
        """False of a name whose package is not installed, which `import *` has to leave out."""
        try:
            return hasattr(self, name)
        except ModuleNotFoundError:
            return False

    def _provide(self, path: str, source: Source) -> None:
        """Add or replace the dotted name `path`. A last part of "*" adds every name of a module."""
        name, _, rest = path.partition(".")
        if name == "*":
            self.__behind.append(source)
        elif not rest:
            self.__sources[name] = source
            vars(self).pop(name, None)
        elif name in vars(self):
            getattr(self, name)._provide(rest, source)
        else:  # later, so that a sub-module costs nothing until it is used
            earlier = self.__sources.get(name)
            if not isinstance(earlier, _SubModule):
                earlier = self.__sources[name] = _SubModule(f"{self.__name__}.{name}", earlier)
            earlier.additions.append((rest, source))


class _SubModule:
    def __init__(self, name: str, base: Source | None) -> None:
        self._name, self._base = name, base
        self.additions: list[tuple[str, Source]] = []

    def __call__(self) -> Namespace:
        module = _value(self._base) if self._base else Namespace(self._name)
        for path, source in self.additions:
            module._provide(path, source)
        return module


def _value(source: Source) -> Any:
    return load(source) if isinstance(source, str) else source()


provide = Namespace._provide
