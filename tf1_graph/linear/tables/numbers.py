"""The number in a cell."""

import math
import re
from collections.abc import Iterable
from typing import Any

DECIMAL_MARKS = (".", ",")
_SIGNS = str.maketrans({"\N{MINUS SIGN}": "-", **dict.fromkeys("$€£¥₩₹")})
_GROUPED = {
    mark: re.compile(
        rf"[-+]?[1-9]\d{{0,2}}(?:[{other}'\N{{RIGHT SINGLE QUOTATION MARK}}\s]\d{{3}})+(?:\{mark}\d*)?"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = {
    mark: re.compile(rf"[-+]?(?:\d+(?:\{mark}\d*)?|\{mark}\d+)(?:[eE][-+]?\d+)?") for mark in DECIMAL_MARKS
}


def is_empty(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell is None or cell != cell


def number(cell: Any, decimal: str) -> float | None:
    """The cell's value, NaN if it is empty, or None if it holds text."""
    if is_empty(cell):
        return math.nan
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, int | float) and math.isfinite(cell) else None
    text, scale = cell.translate(_SIGNS).strip(), 1
    if text.upper() in ("TRUE", "FALSE"):
        return float(text.upper() == "TRUE")
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text, scale = text[1:-1].strip(), -1
    if text.endswith("%"):
        text, scale = text[:-1].strip(), 100 * scale
    if not _PLAIN[decimal].fullmatch(text):
        if not _GROUPED[decimal].fullmatch(text):
            return None
        text = re.sub(rf"[^-\d\{decimal}]", "", text)
    return number(float(text.replace(decimal, ".")) / scale, decimal)


def holds_number(cell: Any) -> bool:
    """Under either decimal mark."""
    return not is_empty(cell) and any(number(cell, mark) is not None for mark in DECIMAL_MARKS)


def decimal_mark(cells: Iterable[Any], separator: str | None) -> str:
    """The mark that `cells` use. Raises ValueError, with a cell that shows it, if both would do."""
    votes = dict.fromkeys(DECIMAL_MARKS, 0)
    unclear: dict[str, str] = {}
    for cell in cells:
        if isinstance(cell, str) and not is_empty(cell):
            values = {mark: value for mark in DECIMAL_MARKS if (value := number(cell, mark)) is not None}
            if len(values) == 1:
                votes[next(iter(values))] += 1
            elif len(set(values.values())) == 2:
                unclear.setdefault("," if "," in cell else ".", cell)
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    # Spreadsheets separate with semicolons just where the comma is taken, and with commas where it is not.
    usual = "," if separator == ";" else "."
    doubtful = [cell for mark, cell in unclear.items() if mark != usual and separator != ","]
    if doubtful:
        raise ValueError(doubtful[0].strip())
    return usual
