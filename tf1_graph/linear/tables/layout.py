"""Finds a table's header and its first row of data, below whatever titles stand above them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from tf1_graph.linear.tables.numbers import holds_number, is_empty

Row = Sequence[Any]
SAMPLE_ROWS = 300


class Layout(NamedTuple):
    header: Row | None
    first_data_row: int  # from 0
    is_certain: bool = True  # False if a row next to the header could be the header too


def _filled(row: Row) -> set[int]:
    return {at for at, cell in enumerate(row) if not is_empty(cell)}


def find_layout(rows: Sequence[Row]) -> Layout | None:
    """From the first rows of a file. None if they hold no two columns of numbers."""
    filled = [_filled(row) for row in rows]
    numbers = [{at for at in cells if holds_number(row[at])} for row, cells in zip(rows, filled, strict=True)]
    counts = Counter(at for cells in numbers for at in cells)
    numeric = {at for at, count in counts.items() if 2 * count >= max(counts.values())}
    if len(counts) < 2:
        return None

    def is_wide(at: int) -> bool:
        return len(filled[at]) >= 2 and 2 * len(filled[at] & numeric) > len(numeric)

    data = (at for at in range(len(rows)) if is_wide(at) and filled[at] & numeric <= numbers[at])
    first = next(data, None)
    if first is None:
        return None
    # A row of text is a header sooner than one with numbers, which may be data with a slip in it.
    above = [at for at in range(first) if is_wide(at)]
    candidates = [at for at in above if not numbers[at]] or above
    if not candidates:
        only_numbers = (at for at in range(first) if filled[at] and filled[at] <= numbers[at])
        return Layout(None, next(only_numbers, first))
    # Of rows in one block, the one with the most names; of those the lowest, since titles come first.
    block = [at for at in candidates if set(range(at, candidates[-1])) <= set(candidates)]
    header = max(reversed(block), key=lambda at: len({rows[at][cell] for cell in filled[at]}))
    return Layout(rows[header], header + 1, is_certain=len(block) == 1)
