"""Fetched scalars that calculate and print as they did under NumPy 1.

There, a Python number counted as 64 bits wide, so `total += loss` summed in float64. NumPy 2 keeps the
float32, and a running total drifts from the published one.
"""

import operator
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

_IS_NUMPY_1 = np.__version__.startswith("1.")
_NARROW = "float16 float32 complex64 int8 int16 int32 uint8 uint16 uint32".split()
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor".split()
_OTHER = "lt le gt ge eq ne neg pos abs invert".split()

OLD_TYPES: dict[type, type] = {}
_PLAIN_TYPES: dict[type, type] = {int: np.int64, float: np.float64, complex: np.complex128}


def as_numpy_1(value: Any) -> Any:
    """`value`, with NumPy 1's behaviour if it is a scalar narrower than 64 bits."""
    old = OLD_TYPES.get(type(value))
    return old(value) if old else value


def print_as_numpy_1() -> None:
    """Print `[0.5]`, not `[np.float32(0.5)]`, and let `"%f" % array_of_one` pass in silence."""
    if not _IS_NUMPY_1:
        np.set_printoptions(legacy="1.25")
    warnings.filterwarnings("ignore", "Conversion of an array with ndim > 0 to a scalar", DeprecationWarning)


def _widened(value: Any) -> Any:
    """An operand as NumPy 1 saw it beside a scalar, in a plain type."""
    plain = _PLAIN_TYPES.get(type(value))
    try:
        return plain(value) if plain else value
    except OverflowError:  # an integer beyond 64 bits, which NumPy 1 left to Python
        return np.array(value, object)


def _method(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: as_numpy_1(function(*map(_widened, operands)))


def _reflected(function: Callable[..., Any]) -> Callable[..., Any]:
    return _method(lambda right, left: function(left, right))


_FUNCTIONS = {**vars(operator), "__divmod__": divmod}
_OPERATORS = {
    **{f"__{name}__": _method(_FUNCTIONS[f"__{name}__"]) for name in _ARITHMETIC + _OTHER},
    **{f"__r{name}__": _reflected(_FUNCTIONS[f"__{name}__"]) for name in _ARITHMETIC},
}


def _old_type(plain: Any) -> type:
    members = {
        "__slots__": (),
        "__module__": "numpy",
        "__hash__": plain.__hash__,
        "__repr__": plain.__str__,
        "__reduce__": lambda self: plain(self).__reduce__(),
        **{name: method for name, method in _OPERATORS.items() if hasattr(plain, name)},
    }
    return type(plain.__name__, (plain,), members)


if not _IS_NUMPY_1:
    OLD_TYPES.update({getattr(np, name): _old_type(getattr(np, name)) for name in _NARROW})
    _PLAIN_TYPES.update({old: plain for plain, old in OLD_TYPES.items()})
