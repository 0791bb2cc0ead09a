"""Takes out of TensorFlow's import the work whose results few programs use."""

import contextlib
import functools
import importlib
import os
import sys
import typing
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any


@contextlib.contextmanager
def _replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    stock = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, stock)


@contextlib.contextmanager
def lazy_symbols() -> Iterator[None]:
    """Let the linker look each of the libraries' many functions up only when it is first called."""
    if not hasattr(sys, "setdlopenflags"):  # Windows
        yield
        return
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags & ~os.RTLD_NOW | os.RTLD_LAZY)
    try:
        yield
    finally:
        sys.setdlopenflags(flags)


@contextlib.contextmanager
def put_off(package: str, name: str) -> Iterator[None]:
    """Meanwhile, importing `package.name` gives a stand-in, which imports it only when it is used."""
    stand_in, later = ModuleType(package), ModuleType(f"{package}.{name}")
    vars(later)["__getattr__"] = functools.partial(_attribute_of, later.__name__)
    setattr(stand_in, name, later)
    stand_ins = {} if package in sys.modules else {package: stand_in, later.__name__: later}
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for stood_in_for in stand_ins:
            del sys.modules[stood_in_for]


def _attribute_of(module: str, name: str) -> Any:
    if name.startswith("__"):  # such as `inspect` asks of any module
        raise AttributeError(name)
    return getattr(importlib.import_module(module), name)


def shared_type_names() -> contextlib.AbstractContextManager[None]:
    """The generated ops name some thirty types 15,000 times over, and `typing` would compile each mention."""
    stock = getattr(typing, "_type_check", None)
    if stock is None:
        return contextlib.nullcontext()
    known: dict[str, Any] = {}

    def check(argument: Any, *args: Any, **keywords: Any) -> Any:
        if type(argument) is not str or not argument.startswith("_atypes."):
            return stock(argument, *args, **keywords)
        if argument not in known:
            known[argument] = stock(argument, *args, **keywords)
        return known[argument]

    return _replaced(typing, "_type_check", check)


def on_first_call(decorate: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Put off a decorator's work until the function is called."""

    def decorate_later(function: Any) -> Any:
        decorated = functools.cache(lambda: decorate(function))

        def call(*args: Any, **keywords: Any) -> Any:
            return decorated()(*args, **keywords)

        return functools.update_wrapper(call, function, updated=())

    return decorate_later
