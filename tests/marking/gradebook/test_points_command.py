import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import ROOT, write

SHEET = """\
Student,ID,SIS User ID,SIS Login ID,Section,Contest (502)
"Lee, Ada",101,073421,ada,A,{}
Bob,102,073422,bob,A,{}
Sample,103,073423,sample,A,
"""


@pytest.fixture
def results():
    """Ada has 15 points, bob 10, and slow 5. The built-in `sample` played too."""
    return shutil.copytree(ROOT / "tests" / "fixtures" / "format-1.results", Path("done.results"))


def test_without_a_sheet_it_gives_the_exported_table(results):
    exported = referee("export", results, "--to", "csv", "--table", "points").stdout
    assert referee("points", results).stdout == exported


def test_a_sheet_is_filled_into_a_new_file_and_lost_points_fail_the_command(results):
    sheet = write("grades.csv", SHEET.format("", ""))
    report = referee("points", results, "--sheet", sheet, status=1).stdout
    assert "EARNED POINTS" in report
    assert "slow (entry slow): 5 points" in report
    assert Path("grades-points.csv").read_text() == SHEET.format(15, 10)

    refusal = referee("points", results, "--sheet", sheet, "--out", sheet, status=2)
    assert "grades.csv exists" in refusal.stderr
    assert sheet.read_text() == SHEET.format("", "")


def test_an_unfinished_tournament_is_refused(results):
    with closing(sqlite3.connect(results / "results.sqlite")) as database, database:
        database.execute("DELETE FROM games WHERE id = (SELECT max(id) FROM games)")
    assert "has not finished" in referee("points", results, status=2).stderr
