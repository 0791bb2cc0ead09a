"""NumPy."""

import math
import warnings
from typing import Any

from tf1_graph.legacy.libraries import add

_RENAMED = """Inf=inf Infinity=inf NAN=nan NaN=nan PINF=inf infty=inf alltrue=all cfloat=complex128
    complex_=complex128 cumproduct=cumprod float_=float64 longfloat=longdouble mat=asmatrix product=prod
    round_=round row_stack=vstack sometrue=any string_=bytes_ unicode_=str_ rank=ndim"""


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
    if not hasattr(np, "VisibleDeprecationWarning"):
        np.VisibleDeprecationWarning = np.exceptions.VisibleDeprecationWarning
