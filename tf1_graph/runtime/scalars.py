"""Fetched scalars that calculate and print as they did under NumPy 1.

There, a Python number counted as 64 bits wide, so `total += loss` summed in float64. NumPy 2 keeps the
float32, and a running total drifts from the published one.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

_IS_NUMPY_1 = np.__version__.startswith("1.")
_NARROW = "float16 float32 complex64 int8 int16 int32 uint8 uint16 uint32".split()
_WIDE: dict[type, Callable[[Any], Any]] = {int: np.int64, float: np.float64, complex: np.complex128}
_ARITHMETIC = "add sub mul truediv floordiv mod divmod pow lshift rshift and or xor".split()
_OTHER = "lt le gt ge eq ne neg pos abs invert".split()

_OLD_TYPES: dict[type, type] = {}


def as_numpy_1(value: Any) -> Any:
    """`value`, with NumPy 1's behaviour if it is a scalar narrower than 64 bits."""
    old = _OLD_TYPES.get(type(value))
    return old(value) if old else value


def print_as_numpy_1() -> None:
    """Print `[0.5]`, not `[np.float32(0.5)]`, and let `"%f" % array_of_one` pass in silence."""
    if not _IS_NUMPY_1:
        np.set_printoptions(legacy="1.25")
    warnings.filterwarnings("ignore", "Conversion of an array with ndim > 0 to a scalar", DeprecationWarning)


def _operator(plain: type, name: str) -> Callable[..., Any]:
    stock = getattr(plain, name)

    def operator(self: Any, *operands: Any) -> Any:
        widen = _WIDE.get(type(operands[0])) if operands else None
        if widen is None:
            return as_numpy_1(stock(plain(self), *operands))
        try:
            wide = widen(operands[0])
        except OverflowError:  # NumPy 1 left integers beyond 64 bits to Python
            return getattr(self.item(), name)(*operands)
        return stock(plain(self), wide)

    return operator


def _old_type(plain: Any) -> type:
    names = [f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r")]
    names += [f"__{name}__" for name in _OTHER]
    members = {
        "__slots__": (),
        "__module__": "numpy",
        "__hash__": plain.__hash__,
        "__repr__": plain.__str__,
        "__reduce__": lambda self: plain(self).__reduce__(),
        **{name: _operator(plain, name) for name in names if hasattr(plain, name)},
    }
    return type(plain.__name__, (plain,), members)


if not _IS_NUMPY_1:
    _OLD_TYPES.update({getattr(np, name): _old_type(getattr(np, name)) for name in _NARROW})
