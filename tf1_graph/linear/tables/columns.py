"""Picks a table's columns by name, and turns them into numbers."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_graph.errors import InputError
from tf1_graph.linear.tables.files import read_cells
from tf1_graph.linear.tables.numbers import holds_number, is_empty, number


@dataclass(frozen=True)
class Table:
    features: list[str]  # the file's own headers, stripped
    target: str
    x: NDArray[np.float64]  # one row per row, one column per feature
    y: NDArray[np.float64]
    rows_left_out: int = 0  # for an empty cell
    notes: Sequence[str] = ()


def read_table(
    path: str | Path,
    target: str | None = None,
    features: Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Table:
    """Read `target` (by default the last column) and `features` (by default every other one of numbers)."""
    columns = _Columns(Path(path), sheet, decimal)
    target_at = columns.last_of_numbers() if target is None else columns.find(target)
    if features is None:
        used = [at for at in columns.names if at != target_at and columns.is_feature(at)]
    else:
        used = [columns.find(name) for name in features]
    used.append(target_at)
    names = [columns.names[at] for at in used]
    if len(used) < 2:
        raise InputError(f"{path} has no column of numbers to predict {names[0]!r} from")
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{path}: the column {repeated[0]!r} would be used twice")

    values = np.array([columns.numbers(at) for at in used]).T
    empty = np.isnan(values)
    incomplete = empty.any(axis=1)
    left_out = int(incomplete.sum()) - sum(map(columns.is_blank_row, np.flatnonzero(empty.all(axis=1))))
    if incomplete.any():
        values = values[~incomplete]
    if not len(values):
        raise InputError(f"{path} has no row with a number in each of {', '.join(names)}")
    if len(values) > 3 and values[-1].all() and np.allclose(values[:-1].sum(axis=0), values[-1], 1e-9, 0):
        columns.notes.append("left out the last row, which is the total of the others")
        values = values[:-1]
    return Table(names[:-1], names[-1], values[:, :-1], values[:, -1], left_out, columns.notes)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split()).casefold()


def _is_parsed(column: Any) -> bool:
    return isinstance(column, np.ndarray) and column.dtype.kind in "biuf"


class _Columns:
    def __init__(self, path: Path, sheet: str | None, decimal: str | None) -> None:
        self._path = path
        self._cells = read_cells(path, sheet, decimal)
        self._header = [
            "" if is_empty(cell) else str(cell).strip() for cell in self._cells.layout.header or ()
        ]
        self.notes = [] if self._header else [f"{path} has no header, so its columns are numbered"]
        if not self._cells.layout.is_certain:
            self.notes.append(f"took row {self._cells.layout.first_data_row} of {path} as the header")
        self.names: dict[int, str] = {}
        last_named = max((at for at, name in enumerate(self._header) if name), default=None)
        for at, column in enumerate(self._cells.columns):
            first = next((row for row, cell in enumerate(column) if not is_empty(cell)), None)
            if first is not None and last_named is not None and at > last_named:
                raise self._error(first, f"there are more cells than the header has names ({column[first]})")
            if first is not None or self._heading(at):
                self.names[at] = self._heading(at) or f"column {at + 1}"

    def _heading(self, at: int) -> str:
        return "".join(self._header[at : at + 1])

    def _error(self, row: int, cause: str, at: int | None = None) -> InputError:
        column = "" if at is None else f", column {self.names[at]!r}"
        return InputError(f"{self._path}, row {self._cells.layout.first_data_row + row + 1}{column}: {cause}")

    def find(self, name: str) -> int:
        exact = [at for at, own in self.names.items() if own == name.strip()]
        found = exact or [at for at, own in self.names.items() if _key(own) == _key(name)]
        if len(found) != 1:
            how_many = "several columns" if found else "no column"
            raise InputError(f"{self._path} has {how_many} {name!r}; it has {', '.join(self.names.values())}")
        return found[0]

    def last_of_numbers(self) -> int:
        """The last column, passing over remarks and labels, but not over numbers that we cannot read."""
        numeric = (
            at
            for at in reversed(self.names)
            if any(holds_number(cell) or str(cell).lstrip()[:1].isdigit() for cell in self._cells.columns[at])
        )
        return next(numeric, max(self.names))

    def is_blank_row(self, row: int) -> bool:
        return all(is_empty(column[row]) for column in self._cells.columns)

    def is_feature(self, at: int) -> bool:
        column = self._cells.columns[at]
        if not (np.isfinite(column).any() if _is_parsed(column) else any(map(holds_number, column))):
            why = "it holds no numbers"
        elif self._header and not self._heading(at) and (np.diff(self.numbers(at)) > 0).all():
            why = "it has no name, and only numbers the rows"
        else:
            return True
        self.notes.append(f"left out the column {self.names[at]!r}: {why}")
        return False

    def numbers(self, at: int) -> NDArray[np.float64]:
        """NaN stands for an empty cell."""
        column = self._cells.columns[at]
        if _is_parsed(column) and not np.isinf(column).any():
            return np.asarray(column, np.float64)
        values = [number(cell, self._cells.decimal) for cell in column]
        if None in values:
            row = values.index(None)
            raise self._error(row, f"{str(column[row]).strip()[:40]!r} is not a number", at)
        return np.array(values, np.float64)
