"""Rosters in .xlsx."""

from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook

from referee.errors import InputError
from referee.submissions.authors.roster import read_roster
from tests.support.classroom import zipped


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    return book


def read(book):
    book.save("r.xlsx")
    return read_roster(Path("r.xlsx"))


def test_a_workbook_reads_as_it_is_shown():
    header = ["Name", "Student no.", "Team"]
    students = [["Jüri Tõnu", 73421, "Owls"], ["Eve Lund", 173422.0], ["Tom Reed", "073423", 2]]
    book = workbook(
        Old=[header, ["Raj Moss", 1]], Class=[["Algorithms"], [], header, *students], B=[header]
    )
    book["Old"].sheet_state = "hidden"
    book["Class"]["B4"].number_format = "000000"
    book["Class"].merge_cells("A1:C1")
    book["Class"].merge_cells("C4:C5")
    roster = read(book)
    juri, eve, tom = roster.directory.people
    assert [(each.name, each.id) for each in (juri, eve, tom)] == [
        *(("Jüri Tõnu", "073421"), ("Eve Lund", "173422"), ("Tom Reed", "073423"))
    ]
    assert roster.teams == {"owls": [juri, eve], "2": [tom]}
    assert "also listed in r.xlsx, sheet B" in roster.notes[1]


@pytest.mark.parametrize(
    ("number", "problem"),
    [
        (date(2026, 11, 30), "row 2: '2026-11-30 00:00:00' is not a student number"),
        (12345678901234567, "row 2: the spreadsheet shortened"),
    ],
)
def test_a_number_that_the_spreadsheet_changed_is_refused(number, problem):
    with pytest.raises(InputError, match=problem):
        read(workbook(Class=[["Name", "ID"], ["Ada Kask", number]]))


def test_a_sheet_past_the_limit_is_refused():
    book = workbook()
    book.active["XFD1000"] = "far"
    with pytest.raises(InputError, match="limit of 1,000,000 cells"):
        read(book)


@pytest.mark.parametrize("data", [b"Name,ID\n", zipped({"a.txt": ""})], ids=["text", "zip"])
def test_what_is_no_workbook_is_refused(data):
    Path("r.xlsx").write_bytes(data)
    with pytest.raises(InputError, match="is not an Excel workbook"):
        read_roster(Path("r.xlsx"))
