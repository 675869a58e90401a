import csv
import shutil
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import ROOT

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"


@pytest.fixture(autouse=True)
def course(own_folders):
    shutil.copytree(COURSE, ".", dirs_exist_ok=True)
    rules = Path("league.toml")  # after the changelog's upgrade step
    rules.write_text(rules.read_text().replace("ladder =", "benchmarks ="))


def answer_for(target, status):
    """That of `points` and of `export`, which must be the same."""
    listed = referee("points", target, status=status)
    exported = referee("export", target, "--to", "csv", "--table", "points", status=status)
    assert (exported.stdout, exported.stderr) == (listed.stdout, listed.stderr)
    return listed.stdout + listed.stderr


def test_points_wait_for_the_games_that_a_ruling_needs():
    assert "Ada Õun,073421" in answer_for("knockout-finished.results", 0)
    referee("replace", "knockout-finished.results", "eve", "mended/eve.py")
    assert "has not finished" in answer_for("knockout-finished.results", 2)


def test_points_wait_for_an_amendment():
    file = Path("league.toml")
    file.write_text(f"prizes = [30, 20]\n{file.read_text()}")
    assert "referee amend" in answer_for(file, 2)


def test_a_friendly_has_no_points():
    assert "friendly.results holds" in answer_for("friendly.results", 2)


def test_marks_add_up_requirements_benchmarks_and_the_instructors_own():
    def marks(*flags):
        rows = csv.DictReader(referee("points", folder, *flags).stdout.splitlines())
        return {row["entry"]: float(row["points"]) for row in rows}

    def mark(entry, **cells):
        with (sheet := Path(folder, "grades.csv")).open(encoding="utf-8-sig") as file:
            rows = [row | cells if row["entry"] == entry else row for row in csv.DictReader(file)]
        with sheet.open("w", encoding="utf-8", newline="") as file:
            (writer := csv.DictWriter(file, rows[0])).writeheader()
            writer.writerows(rows)

    folder = "league-finished.grades"
    assert marks() == {"ada": 8, "bob": 0, "cy": 3, "eve": 7}
    mark("cy", minimax="yes", study="1,5")
    mark("bob", minimax="yes")  # who is disqualified
    assert marks("--requirement-points", 2)["cy"] == 3 * 2 + 2 + 1.5 and marks()["bob"] == 0
    mark("cy", study="good")
    assert "cy has 'good' under study" in referee("points", folder, status=2).stderr


def test_marks_wait_for_the_last_game():
    assert "games left to play" in referee("points", "league.grades", status=2).stderr
