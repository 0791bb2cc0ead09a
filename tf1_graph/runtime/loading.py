"""Takes out of TensorFlow's import the work whose results few programs use."""

import contextlib
import functools
import importlib
import inspect
import itertools
import os
import sys
import traceback
import typing
from collections.abc import Callable, Iterator
from types import FrameType, FunctionType, ModuleType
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
    """Let the linker look each of the libraries' many functions up only when it is first called.

    For TensorFlow's libraries alone: any other might later be given TensorFlow's copy of a function.
    """
    for uses_openssl in ("hashlib", "ssl"):  # TensorFlow imports them, and has a BoringSSL of its own
        with contextlib.suppress(ImportError):
            importlib.import_module(uses_openssl)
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
def put_off(*modules: str) -> Iterator[None]:
    """Meanwhile, importing one of `modules` gives a stand-in, which imports it only when it is used."""
    stand_ins = {name: ModuleType(name) for name in modules if name not in sys.modules}

    def withdraw(name: str) -> None:
        if sys.modules.get(name) is stand_ins[name]:
            del sys.modules[name]

    def attribute(module: str, name: str) -> Any:
        if name.startswith("__") and name != "__all__":  # such as `inspect` asks of any module
            raise AttributeError(name)
        withdraw(module)
        real = importlib.import_module(module)
        if name == "__all__" and not hasattr(real, name):
            return [public for public in vars(real) if not public.startswith("_")]
        return getattr(real, name)

    for name, stand_in in stand_ins.items():
        vars(stand_in)["__getattr__"] = functools.partial(attribute, name)
        package, _, last = name.rpartition(".")
        if package in stand_ins:
            setattr(stand_ins[package], last, stand_in)
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            withdraw(name)


def after_import(hook: Callable[[Any], Any], module: str) -> None:
    """Call `hook` with the module, now if it is imported and else as soon as it is."""
    with put_off("asyncio"):
        import wrapt

    wrapt.register_post_import_hook(hook, module)


@contextlib.contextmanager
def shortcuts() -> Iterator[None]:
    """Meanwhile, what TensorFlow's modules ask of Python over and over costs less."""
    with _shared_type_names(), _shared_signatures(), _replaced(traceback, "extract_stack", _unread_stack):
        yield


def _unread_stack(f: FrameType | None = None, limit: int | None = None) -> traceback.StackSummary:
    """Each gradient notes where it was registered, which would read its whole source file."""
    frames = itertools.islice(traceback.walk_stack(f or sys._getframe(1)), limit)
    places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    return traceback.StackSummary([traceback.FrameSummary(*at, lookup_line=False) for at in places[::-1]])


def _shared_signatures() -> contextlib.AbstractContextManager[None]:
    """Each decorator asks twice for a signature, and half of those are one wrapper's."""
    stock = inspect.signature
    known: dict[Any, inspect.Signature] = {}

    def signature(function: Any, **options: Any) -> inspect.Signature:
        if options or type(function) is not FunctionType or vars(function):
            return stock(function, **options)
        is_bare = not (function.__defaults__ or function.__kwdefaults__ or function.__annotations__)
        key = function.__code__ if is_bare else function
        if key not in known:
            known[key] = stock(function)
        return known[key]

    return _replaced(inspect, "signature", signature)


def _shared_type_names() -> contextlib.AbstractContextManager[None]:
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
