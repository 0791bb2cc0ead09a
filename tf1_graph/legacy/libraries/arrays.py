"""NumPy."""

import ctypes
import gc
import math
import warnings
from typing import Any

from tf1_graph.legacy.libraries import add, wrap

_RENAMED = """Inf=inf Infinity=inf NAN=nan NaN=nan PINF=inf infty=inf alltrue=all cfloat=complex128
    complex_=complex128 cumproduct=cumprod float_=float64 longfloat=longdouble mat=asmatrix product=prod
    round_=round row_stack=vstack sometrue=any string_=bytes_ unicode_=str_ rank=ndim
    bool8=bool_ int0=intp typeDict=sctypeDict"""


def restore(np: Any) -> None:
    warnings.filterwarnings("ignore", "`(newshape|in1d|trapz)`", DeprecationWarning)
    starred = {old: getattr(np, new) for old, new in (pair.split("=") for pair in _RENAMED.split())}
    starred.update(
        NINF=-np.inf,
        asfarray=lambda a, dtype=float: np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else float),
        asscalar=lambda a: a.item(),
        msort=lambda a: np.sort(a, axis=0),
    )
    add(np, **starred)
    np.__all__ = [*{*np.__all__, *starred}]
    # `from numpy import *` never brought these.
    add(np, bool=bool, complex=complex, float=float, int=int, math=math, object=object, str=str, unicode=str)
    add(np, warnings=warnings)
    add(np.lib, pad=np.pad)
    if not hasattr(np, "VisibleDeprecationWarning"):
        np.VisibleDeprecationWarning = np.exceptions.VisibleDeprecationWarning

    def fromstring(stock: Any, string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> Any:
        if sep:
            return stock(string, dtype, count, sep=sep)
        return np.frombuffer(string.encode() if isinstance(string, str) else string, dtype, count).copy()

    wrap(np, "fromstring", fromstring)
    for kind in (np.ndarray, np.generic):
        _add_methods(kind, tostring=kind.tobytes)
    if np.__version__ >= "2":
        _add_methods(
            np.ndarray,
            ptp=lambda array, *args, **keywords: np.ptp(np.asarray(array), *args, **keywords),
            itemset=_itemset,
            newbyteorder=lambda array, order="S": array.view(array.dtype.newbyteorder(order)),
        )


def _itemset(array: Any, *place_and_value: Any) -> None:
    *place, value = place_and_value
    index = tuple(place) if len(place) > 1 else place[0] if place else 0
    (array if isinstance(index, tuple) else array.flat)[index] = value


def _add_methods(kind: type, **methods: Any) -> None:
    """A type that is written in C refuses `setattr`, but its dictionary is an ordinary one."""
    gc.get_referents(vars(kind))[0].update(methods)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))  # or its cache of lookups would be stale
