"""pandas."""

from collections.abc import Callable
from typing import Any

from tf1_graph.legacy.libraries import add, wrap


def restore(pd: Any) -> None:
    def append(
        self: Any, other: Any, ignore_index: bool = False, verify_integrity: bool = False, sort: Any = False
    ) -> Any:
        others = other if isinstance(other, list | tuple) else [other]
        if self.ndim == 2 and not all(isinstance(part, pd.DataFrame) for part in others):
            others = [pd.DataFrame(others)]  # rows
        return pd.concat(
            [self, *others], ignore_index=ignore_index, verify_integrity=verify_integrity, sort=bool(sort)
        )

    for kind in (pd.DataFrame, pd.Series):
        add(
            kind,
            append=append,
            as_matrix=lambda self, columns=None: (self if columns is None else self[list(columns)]).values,
            get_values=lambda self: self.values,
            iteritems=kind.items,
            ix=property(_LabelsOrPositions),
        )
        wrap(kind, "drop", _drop)
    add(pd.DataFrame, get_value=lambda self, index, col: self.at[index, col])
    add(pd.Series, reshape=lambda self, *shape: self.values.reshape(*shape))
    add(pd, scatter_matrix=pd.plotting.scatter_matrix)
    wrap(pd, "concat", _concat)
    wrap(pd, "get_dummies", lambda stock, *args, **keywords: stock(*args, **{"dtype": "uint8", **keywords}))
    wrap(pd, "read_csv", _skipping_bad_lines)
    for name in ("corr", "cov", "mean", "median", "std", "var"):
        wrap(pd.DataFrame, name, _numeric_if_need_be)


def _drop(stock: Callable[..., Any], frame: Any, labels: Any = None, axis: Any = 0, **keywords: Any) -> Any:
    return stock(frame, labels, axis=axis, **keywords)


def _concat(stock: Callable[..., Any], objs: Any, axis: Any = 0, **keywords: Any) -> Any:
    return stock(objs, axis=axis, **keywords)


def _skipping_bad_lines(stock: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    warn = keywords.pop("warn_bad_lines", True)
    if not keywords.pop("error_bad_lines", True):
        keywords["on_bad_lines"] = "warn" if warn else "skip"
    return stock(*args, **keywords)


def _numeric_if_need_be(stock: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """Statistics used to pass over the columns of text."""
    try:
        return stock(*args, **keywords)
    except (TypeError, ValueError):
        if "numeric_only" in keywords:
            raise
        return stock(*args, **keywords, numeric_only=True)


class _LabelsOrPositions:
    """`.ix`: integers are positions on an axis whose labels are not numbers; all else is labels."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def _labels(self, key: Any) -> Any:
        parts = key if isinstance(key, tuple) else (key,)
        labels = tuple(_as_labels(part, axis) for part, axis in zip(parts, self._frame.axes, strict=False))
        return labels if isinstance(key, tuple) else labels[0]

    def __getitem__(self, key: Any) -> Any:
        return self._frame.loc[self._labels(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self._frame.loc[self._labels(key)] = value


def _as_labels(key: Any, axis: Any) -> Any:
    import numpy as np

    numbers = [end for end in (key.start, key.stop) if end is not None] if isinstance(key, slice) else key
    is_positional = (
        np.size(numbers) and np.asarray(numbers).dtype.kind in "iu" and axis.dtype.kind not in "iuf"
    )
    return axis[key] if is_positional else key
