"""What a second `grade` keeps: the tournament's rulings, and the instructor's own marks."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import BROKEN, FIRST_MOVE, ROOT, write

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"
SHEET = Path("marks/grades.csv")
FILE = (
    'entries = ["bots/*"]\nformat = "round-robin"\n[limits]\nmove_time = 30\n[grade]\npairs = 1\n'
)


def rows(sheet=SHEET):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return {row["entry"]: row for row in csv.DictReader(file)}


def save(records, encoding="utf-8-sig", delimiter=","):
    with SHEET.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, [*records[0]], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(records)


@pytest.fixture
def graded():
    write("t.toml", FILE)
    for name in ("073421", "bob"):
        write(f"bots/{name}.py", BROKEN)
    referee("grade", "t.toml", "--out", "marks")


@pytest.mark.thorough
def test_the_grades_find_their_tournament_again(graded):
    referee("disqualify", "t.toml", "bob", "--reason", "copied")
    referee("grade", "marks")
    assert rows()["bob"]["disqualified"] == "yes"
    Path("term").mkdir()
    for name in ("t.toml", "t.results", "bots", "marks"):
        shutil.move(name, "term")
    referee("reinstate", "term/t.results", "bob")
    referee("grade", "term/marks")
    assert rows("term" / SHEET)["bob"]["disqualified"] == ""


@pytest.mark.thorough
def test_a_disqualification_outlives_its_tournament(graded):
    referee("disqualify", "t.toml", "bob", "--reason", "copied")
    referee("grade", "t.toml", "--out", "marks")
    shutil.rmtree("t.results")
    Path("t.toml").unlink()
    assert "Still disqualified: bob" in referee("grade", "marks").stderr
    assert rows()["bob"]["disqualified"] == "yes"


def test_grades_of_the_first_release_keep_what_their_sheet_says():
    shutil.copytree(COURSE / "league-finished.grades", "marks")
    assert "Still disqualified: bob" in referee("grade", "marks").stderr
    assert SHEET.read_bytes() == (COURSE / "league-finished.grades" / "grades.csv").read_bytes()


@pytest.mark.thorough
@pytest.mark.parametrize("delimiter", ",;")
def test_marks_follow_an_entry_whose_zero_a_spreadsheet_dropped(graded, delimiter):
    own = {"study": "väga hea", "against the rules": "no"}
    save(
        [row | own | {"entry": key.lstrip("0")} for key, row in rows().items()], delimiter=delimiter
    )
    assert "Carried over from it: 4 marks" in referee("grade", "marks").stderr
    assert own.items() <= rows()["073421"].items()


@pytest.mark.thorough
def test_marks_that_cannot_be_carried_are_named(graded):
    marked = [row | {"study": "väga hea"} for row in rows().values()]
    save(marked, encoding="cp1252")
    told = referee("grade", "marks").stderr
    assert "NOT carried over" in told and "CSV UTF-8" in told and "Carried" not in told
    assert "väga hea" in Path("marks/grades-1.csv").read_text("cp1252")
    stranger, twin = {"entry": "cy", "feedback": ""}, {"study": "poor"}
    save([*marked, marked[0] | stranger, marked[1] | twin])
    told = referee("grade", "marks").stderr
    assert "2 marks" in told and "line 4 (cy), 5 (bob)" in told


@pytest.mark.thorough
def test_an_entry_that_the_tournament_admits_is_graded_too(graded):
    referee("run", "t.toml")
    referee("admit", "t.toml", write("bots/cy.py", FIRST_MOVE))
    assert "up to 2 games" in referee("grade", "t.toml", "--out", "marks").stdout
    assert rows()["cy"]["starts"] == "yes"
    referee("verify", "marks")
