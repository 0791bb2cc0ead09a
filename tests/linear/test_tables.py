import contextlib
import datetime

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tf1_graph import InputError
from tf1_graph.files import DATA
from tf1_graph.linear.tables import files, read_table

CLEAN = "Größe,Price\n1.5,1200\n2.25,3400.5\n-3,5\n"
EXPECTED = (["Größe"], "Price", [[1.5], [2.25], [-3]], [1200, 3400.5, 5])
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read_text(text, *arguments, encoding="utf-8", name="t.csv", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_table(tmp_path / name, *arguments, **options)

    return read_text


def contents(table):
    return table.features, table.target, table.x.tolist(), table.y.tolist()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "   "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,\n"),
        SEMICOLONS,
        SEMICOLONS.replace("3400", "3.400"),
        SEMICOLONS.replace(";", "\t"),
        "sep=;\n" + SEMICOLONS,
        "House prices, 2020\n\n" + CLEAN,
        "Sales, by size\n" + CLEAN,
        "Year:,2020\nSource:,Census\n\n" + CLEAN,
        '"A title\non two lines";\n' + SEMICOLONS,
        'Größe,Price\n"1,5",1200\n"2,25","3400,5"\n-3,5\n',
        'Größe,Price\n150%,"$1,200"\n2.25,"$3,400.50"\n(3),5e0\n',
        ",Town,Größe,Price,Remark\n0,A,1.5,1200,ok\n1,B,2.25,3400.5,\n2,C,-3,5,\n",
    ],
)
def test_text_as_people_save_it(read, text):
    table = read(text)
    assert (contents(table), table.rows_left_out) == (EXPECTED, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_excels_encodings(read, encoding):
    assert contents(read(SEMICOLONS, encoding=encoding, name="T.TXT")) == EXPECTED


def test_a_workbook_with_a_cover_sheet_a_title_and_dates(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet, day = book.create_sheet("Data"), datetime.date(2020, 1, 1)
    rows = [
        ["Prices"],
        [],
        ["Day", " Größe ", "Price"],
        [day, 1.5, 1200],
        [],
        [day, "2.25", 3400.5],
        [day, -3, 5],
    ]
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "T.XLSX")
    assert contents(read_table(tmp_path / "T.XLSX", sheet="data")) == EXPECTED
    with pytest.raises(InputError, match="no sheet 'other'; it has Sheet, Data"):
        read_table(tmp_path / "T.XLSX", sheet="other")


def test_the_fire_data_is_a_real_xls():
    table = read_table(DATA / "fire_theft.xls")
    assert (DATA / "fire_theft.xls").read_bytes().startswith(b"\xd0\xcf\x11\xe0")
    assert (table.features, table.target, table.x.shape, table.y.sum()) == (["X"], "Y", (42, 1), 1414)


def test_names_match_whatever_their_case_and_padding(read):
    table = read("a, B ,b,House  Value\n1,2,3,4\n5,6,7,9\n", " house value ", ["A", "B"])
    assert contents(table) == (["a", "B"], "House  Value", [[1, 2], [5, 6]], [4, 9])


def test_only_empty_cells_in_used_columns_cost_a_row(read):
    text = "a,b,y\n1,,3\n,2,3\n4,5, \n\n6,7,8\n"
    assert (read(text).rows_left_out, read(text, features=["a"]).rows_left_out) == (3, 2)


def test_no_header_and_a_total_row_are_noted(read):
    table = read("1,2\n3,5\n4,9\n8,16\n")
    assert (table.features, table.y.tolist(), len(table.notes)) == (["column 1"], [2, 5, 9], 2)


def test_a_doubtful_mark_is_asked_for(read):
    text = "x\ty\n1,200\t3\n2,500\t4\n"
    with pytest.raises(InputError, match=r"such as 1,200.*--decimal"):
        read(text)
    assert [read(text, decimal=mark).x[0, 0] for mark in ".,"] == [1200, 1.2]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("Title\n\nx,y\n1,2\n\n3,four\n5,6\n", {}, r"t\.csv, row 6, column 'y': 'four' is not a number"),
        ("x,y\none,2\n3,4\n5,6\n", {}, r"row 2, column 'x': 'one'"),
        ("x,y\n1,2\n3,inf\n5,6\n", {}, r"row 3, column 'y': 'inf'"),
        ("x,y\n" + "1,2\n" * 300_000 + "NaN,3\n", {}, r"row 300002, column 'x': 'NaN'"),
        ("a,b,y\n1,2,3 kg\n4,5,6 kg\n", {}, r"row 2, column 'y': '3 kg'"),
        ("x,y\n1,2\n3,4,5\n", {}, "row 3: there are more cells than the header has names"),
        ("Title\nx,y\n" + "1,2\n" * 400 + "3,4,5\n", {}, "line 403"),
        ("x,y\n1,2\n", {"target": "z"}, "no column 'z'; it has x, y"),
        ("x,x,y\n1,2,3\n", {}, "'x' would be used twice"),
        ("x,y\n1,2\n", {"features": ["y"]}, "'y' would be used twice"),
        ("x,y\n", {}, "has no table"),
        ("", {}, "has no table"),
        ("x,y\n1,2\n", {"name": "t.xls"}, r"not a readable \.xls workbook"),
        ("x,y\n1,2\n", {"name": "t.xlsx"}, r"not a readable \.xlsx workbook"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.filterwarnings("error")
def test_unusable_tables_name_the_cause(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_TABLE_BYTES", 2**20)
    with pytest.raises(InputError, match="larger than 1 MB"):
        read("1,2\n" * 2**19)


@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9, allow_subnormal=False)] * 3), min_size=1, max_size=3),
    st.sampled_from([",.", ";,", ";.", "\t.", "\t,"]),
    st.sampled_from(["\n", "\r", "\r\n", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "A title\n", "\n\n"]),
)
def test_any_numbers_survive_any_dialect(tmp_path_factory, rows, marks, newline, encoding, title):
    rows = [*rows, (0.5, 0.0, 0.0)]
    lines = [
        marks[0].join("abc"),
        *(marks[0].join(repr(v).replace(".", marks[1]) for v in row) for row in rows),
    ]
    path = tmp_path_factory.getbasetemp() / "dialect.csv"
    path.write_bytes((title + newline.join(lines)).encode(encoding))
    table = read_table(path)
    np.testing.assert_allclose(np.column_stack([table.x, table.y]), rows, rtol=1e-12)


@given(st.text('12.,;\t" \n\rae-%\0é', max_size=40).map(str.encode) | st.binary(max_size=40))
def test_any_file_gives_a_table_or_a_message(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "anything.csv"
    for prefix in (b"", b"x,y\n1,2\n"):
        path.write_bytes(prefix + content)
        with contextlib.suppress(InputError):
            table = read_table(path)
            assert np.isfinite(table.x).all() and np.isfinite(table.y).all()
