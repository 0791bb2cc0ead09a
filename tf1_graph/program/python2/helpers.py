"""What a rewritten Python 2 program calls: its statements, its operators and its built-in names."""

import builtins
import contextlib
import decimal
import functools
import importlib
import itertools
import math
import operator
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import ModuleType
from typing import Any

import numpy as np

from tf1_graph.program.python2.meaning import HELPERS
from tf1_graph.program.python2.moved import old_import


class _Float(float):
    """`str` gave twelve digits."""

    def __str__(self) -> str:
        return format(float(self), ".12")

    def __format__(self, spec: str) -> str:
        return format(float(self), spec or ".12")


def printable(value: Any) -> Any:
    """`value`, such that `str` shows it as Python 2 did."""
    if type(value) is float:
        return _Float(value)
    return value.decode(errors="replace") if isinstance(value, bytes) else value


def printable_operands(operands: Any) -> Any:
    """The right side of `"..." % operands`."""
    if type(operands) is dict:
        return {key: printable(value) for key, value in operands.items()}
    return tuple(map(printable, operands)) if type(operands) is tuple else printable(operands)


def formatter(template: str) -> Callable[..., str]:
    def field(value: Any) -> Any:
        return _Float(value) if isinstance(value, np.floating) else printable(value)

    return lambda *values, **named: template.format(
        *map(field, values), **{name: field(value) for name, value in named.items()}
    )


def _swap_softspace(file: Any, owes_space: bool) -> bool:
    """Python 2 marked a file whose line was left open by a `print` that ended in a comma."""
    owed = getattr(file, "softspace", False)
    with contextlib.suppress(AttributeError):
        file.softspace = owes_space
    return owed


def print_items(file: Any, *items: Any) -> None:
    file = sys.stdout if file is None else file
    for item in items:
        text = str(printable(item))
        ends_line = isinstance(item, str) and text[-1:].isspace() and text[-1] != " "
        file.write(" " + text if _swap_softspace(file, not ends_line) else text)


def print_line(file: Any, *items: Any) -> None:
    file = sys.stdout if file is None else file
    print_items(file, *items)
    file.write("\n")
    _swap_softspace(file, False)


def finish_line() -> None:
    """Python 2 closed an open line when the program ended."""
    if _swap_softspace(sys.stdout, False):
        sys.stdout.write("\n")


def exception(kind: Any, value: Any, traceback: Any = None) -> Any:
    """What `raise kind, value, traceback` raises."""
    if not isinstance(value, BaseException):
        value = kind(*value) if isinstance(value, tuple) else kind() if value is None else kind(value)
    return value.with_traceback(traceback)


def _is_whole(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic | list | tuple):
        return np.asarray(value).dtype.kind in "biu"
    return isinstance(value, int)


def divide(left: Any, right: Any, *, floor: Any = operator.floordiv, true: Any = operator.truediv) -> Any:
    # Tensors, dimensions and the program's own classes have Python 2's methods.
    for first, method, second in ((left, "__div__", right), (right, "__rdiv__", left)):
        if hasattr(type(first), method) and (result := getattr(first, method)(second)) is not NotImplemented:
            return result
    return floor(left, right) if _is_whole(left) and _is_whole(right) else true(left, right)


divide_in_place = functools.partial(divide, floor=operator.ifloordiv, true=operator.itruediv)


def _print(*items: Any, **options: Any) -> None:
    print(*map(printable, items), **options)


def _map(function: Any, *sequences: Iterable[Any]) -> list[Any]:
    rows = itertools.zip_longest(*sequences)
    if function is None:
        return list(sequences[0] if len(sequences) == 1 else rows)
    return list(itertools.starmap(function, rows))


def _filter(function: Any, sequence: Any) -> Any:
    kept = list(filter(function, sequence))
    return (
        "".join(kept) if isinstance(sequence, str) else tuple(kept) if isinstance(sequence, tuple) else kept
    )


def _round(number: Any, ndigits: int = 0) -> float:
    """Halves go away from zero, and the result is a float."""
    number = float(number)
    if not math.isfinite(number):
        return number  # type: ignore[no-any-return]
    exact = decimal.Context(prec=decimal.MAX_PREC, rounding=decimal.ROUND_HALF_UP)
    return float(exact.quantize(decimal.Decimal(number), decimal.Decimal(f"1e{-ndigits}")))


def sort_key(cmp: Any, key: Any) -> Any:
    if cmp is None:
        return key
    return functools.cmp_to_key(cmp if key is None else lambda a, b: cmp(key(a), key(b)))


def _sorted(items: Iterable[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> list[Any]:
    return sorted(items, key=sort_key(cmp, key), reverse=reverse)


def _input(prompt: str = "") -> Any:
    caller = sys._getframe(1)
    return eval(input(prompt), caller.f_globals, caller.f_locals)


def _execfile(path: str, globals: Any = None, locals: Any = None) -> None:
    from tf1_graph.program.source import Script

    scope = sys._getframe(1).f_globals if globals is None else globals
    scope["__builtins__"] = old_builtins()
    exec(Script.read(path, "2").code, scope, locals)


def _reload(module: ModuleType) -> ModuleType:
    if module is sys:  # the idiom that uncovered this function; text is Unicode already
        sys.setdefaultencoding = lambda name: None  # type: ignore[attr-defined]
        return module
    return importlib.reload(module)


def _unicode(value: Any = "", encoding: str = "ascii", errors: str = "strict") -> str:
    return value.decode(encoding, errors) if isinstance(value, bytes) else str(printable(value))


class _IsText(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, str)


def _sort(items: list[Any], cmp: Any = None, key: Any = None, reverse: bool = False) -> None:
    items.sort(key=sort_key(cmp, key), reverse=reverse)


# For each of meaning.METHODS: the types whose method went or changed, and what it did.
_METHODS: dict[str, tuple[Any, Callable[..., Any]]] = {
    "decode": (str, lambda text, *_, **__: text),
    "has_key": (Mapping, operator.contains),
    "next": (Iterator, next),
    "sort": (list, _sort),
    **{
        name: (dict, lambda items, name=name: list(getattr(items, name)()))
        for name in ("items", "keys", "values")
    },
    **{
        f"{old}{name}": (Mapping, lambda items, name=name, kind=kind: kind(getattr(items, name)()))
        for name in ("items", "keys", "values")
        for old, kind in (("iter", iter), ("view", lambda view: view))
    },
}


def method(owner: Any, name: str) -> Any:
    """`owner.name`, for a call."""
    kind, old = _METHODS[name]
    is_python_3s = hasattr(kind, name) or not hasattr(owner, name)
    return functools.partial(old, owner) if isinstance(owner, kind) and is_python_3s else getattr(owner, name)


_BUILTINS = {
    "__import__": old_import,
    "StandardError": Exception,
    "apply": lambda function, arguments=(), named=None: function(*arguments, **named or {}),
    "basestring": (str, bytes),
    "cmp": lambda a, b: int(a > b) - int(a < b),
    "execfile": _execfile,
    "file": open,
    "filter": _filter,
    "input": _input,
    "intern": sys.intern,
    "long": int,
    "map": _map,
    "print": _print,
    "range": lambda *bounds: list(range(*bounds)),
    "raw_input": input,
    "reduce": functools.reduce,
    "reload": _reload,
    "round": _round,
    "sorted": _sorted,
    "unichr": chr,
    "unicode": _IsText("unicode", (), {"__new__": lambda cls, *args, **named: _unicode(*args, **named)}),
    "xrange": range,
    "zip": lambda *sequences: list(zip(*sequences, strict=False)),
}


def old_builtins() -> dict[str, Any]:
    """The `__builtins__` of a Python 2 module. Libraries keep Python 3's."""
    sys.maxint = sys.maxsize  # type: ignore[attr-defined]
    return {**vars(builtins), **_BUILTINS, HELPERS: sys.modules[__name__]}
