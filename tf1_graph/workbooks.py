"""Reads .xlsx files, for our own tables and for old programs' xlrd."""

import io
import warnings
from collections.abc import Sequence
from typing import Any


def xlsx_sheets(content: bytes) -> dict[str, list[Sequence[Any]]]:
    """Each sheet's rows, from the cell A1. An empty cell is ""."""
    from python_calamine import CalamineWorkbook

    warnings.filterwarnings("ignore", "The default load_merged_cells", DeprecationWarning)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: [*book.get_sheet_by_name(name).to_python(skip_empty_area=False)] for name in book.sheet_names
    }
