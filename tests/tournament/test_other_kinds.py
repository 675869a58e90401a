"""A folder or a rules file of one kind of contest, given to a command for another."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.files import ROOT, write

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"
BOT = "def find_best_move(turn): return turn.legal_moves[0]"


@pytest.mark.parametrize("command", [("play", "sample", "sample"), ("grade", "bots")])
def test_rulings_that_await_a_run_are_not_overwritten(command):
    for name in ("ada", "bob"):
        write(f"bots/{name}.py", BOT)
    referee("disqualify", "bots", "ada", "--reason", "copied")
    referee(*command, "--out", "bots.results", status=2)
    assert "disqualified" in referee("run", "bots", "--dry-run").stdout


def test_a_friendly_under_the_rules_of_a_grading_is_no_grading():
    shutil.copytree(COURSE / "league.grades", "league.grades")
    referee("play", "random", "random", "--rules", "league.grades", "--out", "games")
    assert "friendly games" in referee("points", "games", status=2).stderr
    assert "holds results" in referee("grade", "games", status=2).stderr


def test_a_study_takes_no_format_from_its_rules():
    rules = write("cup.toml", 'format = "swis"')
    done = referee("study", write("ada.py", BOT), "--rules", rules, status=1)
    assert "ignores the option `depth`" in done.stdout


def test_a_refused_command_leaves_an_older_folder_in_its_format():
    folder = shutil.copytree(COURSE / "friendly.results", Path("games"))
    referee("play", "random", "random", "--out", folder, status=2)
    with closing(sqlite3.connect(folder / "results.sqlite")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
