"""pandas."""

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np

from tf1_graph.legacy.libraries import add, wrap

# The leading parameters of methods that now want them by name.
_ONCE_POSITIONAL = {
    "any": "axis",
    "drop": "labels axis",
    "dropna": "axis",
    "sort_index": "axis level ascending",
}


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
        for method, names in _ONCE_POSITIONAL.items():
            _take_by_position(kind, method, names)
    _take_by_position(pd.DataFrame, "sort_values", "by axis ascending inplace")
    _take_by_position(pd.DataFrame, "pivot", "index columns values")
    _take_by_position(pd, "concat", "objs axis join")
    _take_by_position(pd, "read_csv", "filepath_or_buffer sep delimiter header names index_col")
    wrap(pd.Series, "_get_values_tuple", _with_new_axis)
    add(pd.DataFrame, get_value=lambda self, index, col: self.at[index, col])
    add(pd.Series, reshape=lambda self, *shape: self.values.reshape(*shape))
    add(pd, datetime=datetime.datetime, np=np, scatter_matrix=pd.plotting.scatter_matrix)
    wrap(pd, "set_option", _display_option)
    wrap(pd, "get_dummies", lambda stock, *args, **keywords: stock(*args, **{"dtype": "uint8", **keywords}))
    wrap(pd, "read_csv", _read_csv)
    for name in ("corr", "cov", "mean", "median", "std", "var"):
        wrap(pd.DataFrame, name, _numeric_if_need_be)


def _take_by_position(owner: Any, function: str, names: str) -> None:
    first, parameters = isinstance(owner, type), names.split()  # a method's first argument is its frame

    def name_arguments(stock: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
        if len(args) > first + len(parameters):
            return stock(*args, **keywords)
        return stock(*args[:first], **dict(zip(parameters, args[first:], strict=False)), **keywords)

    wrap(owner, function, name_arguments)


def _with_new_axis(stock: Callable[..., Any], series: Any, key: tuple[Any, ...]) -> Any:
    """`column[:, np.newaxis]` gave an array."""
    return np.asarray(series)[key] if any(part is None for part in key) else stock(series, key)


def _display_option(stock: Callable[..., Any], *args: Any, **keywords: Any) -> Any:
    """Short names such as "precision" now match the styler's options too."""
    if len(args) == 2 and args[0] in ("max_columns", "max_rows", "precision"):
        args = (f"display.{args[0]}", args[1])
    elif len(args) == 2 and args[0].endswith("max_colwidth") and args[1] == -1:
        args = (args[0], None)
    return stock(*args, **keywords)


def _read_csv(stock: Callable[..., Any], *args: Any, squeeze: bool = False, **keywords: Any) -> Any:
    warn = keywords.pop("warn_bad_lines", True)
    if not keywords.pop("error_bad_lines", True):
        keywords["on_bad_lines"] = "warn" if warn else "skip"
    table = stock(*args, **keywords)
    return table.squeeze("columns") if squeeze else table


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
    numbers = [end for end in (key.start, key.stop) if end is not None] if isinstance(key, slice) else key
    is_positional = (
        np.size(numbers) and np.asarray(numbers).dtype.kind in "iu" and axis.dtype.kind not in "iuf"
    )
    return axis[key] if is_positional else key
