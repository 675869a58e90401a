import shutil
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import ROOT

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"


@pytest.fixture(autouse=True)
def course(own_folders):
    shutil.copytree(COURSE, ".", dirs_exist_ok=True)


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


@pytest.mark.parametrize("folder", ["friendly.results", "league-finished.grades"])
def test_only_a_tournament_has_points(folder):
    assert f"{folder} holds" in answer_for(folder, 2)
