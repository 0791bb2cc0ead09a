"""xlrd, which read .xlsx until its version 2."""

import datetime
import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tf1_graph.legacy.libraries import wrap

_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)


def restore(xlrd: Any) -> None:
    def open_workbook(stock: Callable[..., Any], filename: Any = None, *args: Any, **keywords: Any) -> Any:
        content = keywords.get("file_contents")
        if xlrd.inspect_format(filename, content) != "xlsx":
            return stock(filename, *args, **keywords)
        return _book(xlrd, content or Path(filename).expanduser().read_bytes())

    wrap(xlrd, "open_workbook", open_workbook)


def _book(xlrd: Any, content: bytes) -> Any:
    from tf1_graph.workbooks import xlsx_sheets

    book = xlrd.Book()
    book.logfile, book.verbosity = io.StringIO(), 0
    book.formatting_info = book.on_demand = book.ragged_rows = False
    book.biff_version = 80
    for number, (name, rows) in enumerate(xlsx_sheets(content).items()):
        book._sheet_visibility.append(0)
        sheet = xlrd.sheet.Sheet(book, None, name, number)
        sheet.utter_max_rows, sheet.utter_max_cols = 2**20, 2**14
        for row, cells in enumerate(rows):
            for column, value in enumerate(cells):
                if value != "":
                    sheet.put_cell(row, column, *_typed(xlrd, value), 0)
        sheet.tidy_dimensions()
        book._sheet_list.append(sheet)
        book._sheet_names.append(name)
    book.nsheets = len(book._sheet_list)
    return book


def _typed(xlrd: Any, value: Any) -> tuple[int, Any]:
    if isinstance(value, str):
        return xlrd.XL_CELL_TEXT, value
    if isinstance(value, bool):
        return xlrd.XL_CELL_BOOLEAN, int(value)
    if isinstance(value, int | float):
        return xlrd.XL_CELL_NUMBER, float(value)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(_EXCEL_EPOCH, value)
    if isinstance(value, datetime.date):
        value = datetime.datetime.fromisoformat(value.isoformat()) - _EXCEL_EPOCH
    return xlrd.XL_CELL_DATE, value / datetime.timedelta(days=1)
