"""Gets the cells out of a workbook or a text file."""

import csv
import io
import itertools
import locale
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tf1_graph.errors import InputError
from tf1_graph.files import read_bytes
from tf1_graph.linear.tables.layout import SAMPLE_ROWS, Layout, Row, find_layout
from tf1_graph.linear.tables.numbers import decimal_mark
from tf1_graph.notes import note
from tf1_graph.workbooks import xlsx_sheets

MAX_TABLE_BYTES = 2 * 2**30
MAX_COLUMNS = 2000
# A comma comes late, since it may be the decimal mark. A space stands for any run of blanks.
SEPARATORS = ("\t", ";", "|", ",", " ")


@dataclass
class Cells:
    layout: Layout
    columns: list[Sequence[Any]]  # from the first row of data down
    decimal: str


def read_cells(path: Path, sheet: str | None, decimal: str | None) -> Cells:
    if decimal not in (None, ".", ","):
        raise InputError(f"the decimal mark must be '.' or ',', not {decimal!r}")
    content = read_bytes(path, MAX_TABLE_BYTES)
    if path.suffix.lower() not in (".xls", ".xlsx", ".xlsm"):
        return _text_cells(path, content, decimal)
    try:
        sheets = _xls_sheets(content) if path.suffix.lower() == ".xls" else xlsx_sheets(content)
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise InputError(f"{path} is not a readable {path.suffix} workbook: {error}") from None
    wanted = [name for name in sheets if sheet is None or name.strip().casefold() == sheet.strip().casefold()]
    if not wanted:
        raise InputError(f"{path} has no sheet {sheet!r}; it has {', '.join(sheets)}")
    tables = [(name, layout) for name in wanted if (layout := find_layout(sheets[name][:SAMPLE_ROWS]))]
    if not tables:
        raise _no_table(path)
    name, layout = tables[0]
    if len(tables) > 1:
        note(f"{path} has {len(tables)} sheets with a table; using {name!r} (--sheet picks another)")
    rows = sheets[name][layout.first_data_row :]
    decimal = decimal or _decimal_mark(path, rows[:SAMPLE_ROWS], None)
    return Cells(layout, list(zip(*rows, strict=True)), decimal)


def _xls_sheets(content: bytes) -> dict[str, list[Row]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO())  # it warns on standard output

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        return cell.value

    return {sheet.name: [[*map(value, row)] for row in sheet.get_rows()] for sheet in book.sheets()}


def _text_cells(path: Path, content: bytes, decimal: str | None) -> Cells:
    import pandas
    from bs4.dammit import UnicodeDammit

    # What Excel saves: Unicode with a byte-order mark, UTF-8, or the machine's code page.
    likely = ["utf-8", locale.getpreferredencoding(False), "windows-1252"]
    encoding = UnicodeDammit(content, user_encodings=likely).original_encoding

    def opened() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace")

    head = list(itertools.islice(opened(), SAMPLE_ROWS))
    head[:1] = [line.lstrip("\N{BYTE ORDER MARK}") for line in head[:1]]
    try:
        separator = _separator(head)
        rows = list(_records(head, separator))
    except csv.Error as error:
        raise InputError(f"{path} is not a table in text: {error}") from None
    layout = find_layout(rows)
    if layout is None:
        raise _no_table(path)
    width = max(map(len, rows[max(layout.first_data_row - 1, 0) :]))
    if width > MAX_COLUMNS:
        raise InputError(f"{path} has {width} columns; the limit is {MAX_COLUMNS}")
    decimal = decimal or _decimal_mark(path, rows[layout.first_data_row :], separator)

    body = opened()
    list(itertools.islice(_records(body, separator), layout.first_data_row))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pandas.errors.DtypeWarning)  # we name the cell ourselves
            frame = pandas.read_csv(
                body,
                sep=r"\s+" if separator == " " else separator,
                decimal="." if decimal == separator else decimal,
                names=range(width),
                skipinitialspace=True,
                skip_blank_lines=False,  # so that a row keeps its number
                keep_default_na=False,
                na_values=[""],
            )
    except pandas.errors.ParserError as error:
        cause = str(error).strip().rpartition("C error: ")[2]
        cause = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + layout.first_data_row), cause)
        raise InputError(f"{path} is not a regular table: {cause}") from None
    return Cells(layout, [frame[at].to_numpy() for at in range(width)], decimal)


def _records(lines: Any, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _separator(lines: list[str]) -> str:
    """The first that splits most lines into several cells."""
    lines = [line for line in lines if re.search(r"\d", line)]
    for separator in SEPARATORS:
        splits = Counter(len(row) > 1 for row in _records(lines, separator))
        if splits[True] > splits[False]:
            return separator
    return ","


def _decimal_mark(path: Path, rows: Sequence[Row], separator: str | None) -> str:
    try:
        return decimal_mark((cell for row in rows for cell in row), separator)
    except ValueError as cell:
        raise InputError(
            f"{path} has numbers such as {cell}, where the mark may set off decimals or thousands;"
            " give the decimal mark with --decimal"
        ) from None


def _no_table(path: Path) -> InputError:
    return InputError(f"{path} has no table: its first {SAMPLE_ROWS} rows hold no two columns of numbers")
