import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import InputError
from referee.files.sheets import LIMIT_MB, read_sheet


def sheet_of(content, name="class.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_sheet(Path(name))


@pytest.mark.parametrize(
    "text",
    [
        'name,id\n"Tõnu, Jüri",07\n',
        'name, id\r"Tõnu, Jüri", "07"',
        "\ufeffname;id\r\nTõnu, Jüri;07\r\n",
        "name\tid\nTõnu, Jüri\t07\n",
        "\ufeffsep=|\r\nname|id\r\nTõnu, Jüri|07\r\n",
    ],
)
def test_every_way_of_saving_reads_alike(text):
    sheet = sheet_of(text)
    assert sheet.rows == [["name", "id"], ["Tõnu, Jüri", "07"]]
    assert sheet.with_cells({(0, 0): "who"}) == text.replace("name", "who").encode()


def test_code_in_a_cell_does_not_choose_the_delimiter():
    sheet = sheet_of('name,text\nAda,"a;\nb;\nc;"\n\nBo,\n')
    assert sheet.rows == [["name", "text"], ["Ada", "a;\nb;\nc;"], [], ["Bo", ""]]
    assert sheet.lines == [1, 2, 5, 6]


def test_only_the_changed_cells_are_rewritten():
    sheet = sheet_of('"a",b,c\r\n"x ""y"",\nz","",5" disk\nshort')
    changed = sheet.with_cells({(1, 1): "7", (2, 2): "7,5"})
    assert changed == b'"a",b,c\r\n"x ""y"",\nz","7",5" disk\nshort,,"7,5"'


cells = st.text('a,;\t"\r\né', max_size=4)


@settings(max_examples=60)
@given(st.lists(cells, min_size=3, max_size=3), cells, st.integers(0, 2), st.sampled_from(",;\t"))
def test_a_changed_sheet_reads_back(row, new, column, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([["a", "b", "c"], row])
    changed = sheet_of(text.getvalue()).with_cells({(1, column): new})
    assert sheet_of(changed).rows == [["a", "b", "c"], [*row[:column], new, *row[column + 1 :]]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"PK\3\4", "is a workbook"),
        ("a.csv", "Jüri".encode("cp1252"), "CSV UTF-8"),
        ("a.csv", "Ada".encode("utf-16-le"), "CSV UTF-8"),
        ("a.csv", b'a,b\n"Ada,1\nBo,2\n', "line 2: a cell that opens with a quote"),
        ("a.csv", b"a" * ((LIMIT_MB << 20) + 1), "limit of 5 MB"),
    ],
    ids=["workbook", "windows", "utf-16", "quote", "large"],
)
def test_a_file_that_cannot_be_read_says_why(name, content, message):
    with pytest.raises(InputError, match=message):
        sheet_of(content, name)
