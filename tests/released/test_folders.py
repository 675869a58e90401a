"""The folders in format-1-course were written by the first release, in /srv/course."""

import csv
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from referee.entries.languages import LANGUAGES
from referee.entries.languages.java import LANGUAGE as JAVA
from tests.support.commands import outcome, referee, referee_json
from tests.support.files import ROOT

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"
EXPORTED = json.loads((COURSE / "exported.json").read_text(encoding="utf-8"))
FORMATS = ["knockout", "round-robin", "swiss", "double-elimination", "league-knockout"]


@pytest.fixture(autouse=True)
def course(own_folders):
    shutil.copytree(COURSE, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("folder", EXPORTED)
def test_it_opens_as_it_did_then_and_verifies(folder):
    then, now = EXPORTED[folder], referee_json("export", folder, "--to", "json")
    assert len(now["games"]) == then["games"]
    for row in then["standings"] if folder == "friendly.results" else ():
        for key in ("rating", "rating_low", "rating_high"):  # then half of the Elo difference
            row.pop(key)
    for part in ("matches", "rulings", "standings"):
        pairs = zip(then[part], now[part], strict=True)
        assert [{key: new[key] for key in old} for old, new in pairs] == then[part]
    assert "Verified" in referee("verify", folder).stdout


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.thorough
def test_a_half_played_one_ends_as_it_did_then(name):
    referee("run", f"{name}.results")
    assert outcome(f"{name}.results") == outcome(f"{name}-finished.results")
    referee("verify", f"{name}.results")


@pytest.mark.thorough
def test_kit_bots_go_on_from_their_snapshots():
    referee("run", "kits.results")
    games, _ = outcome("kits.results")
    assert [ending for *_, ending in games] == ["finished"] * 6


def test_the_same_download_changes_nothing_in_an_imported_folder():
    def contents():
        return {file: file.read_bytes() for file in Path("imported/bots").rglob("*.*")}

    before = contents()
    report = referee_json("import", "moodle.zip", "--into", "imported", "--json")
    assert report["changes"] == ["Kept tournament.toml as it is."]
    assert contents() == before != {}


@pytest.fixture
def upgraded(monkeypatch):
    """As if a later release had other bytes in `sample`, and another flag for Java."""
    bots = Path(shutil.copytree(ROOT / "bots", "later-bots")).resolve()
    with (bots / "sample" / "bot.py").open("a") as file:
        file.write("# later\n")
    monkeypatch.setattr("referee.entries.locate.BUILT_IN_BOTS", bots)

    def with_a_flag(files, source):
        program = JAVA.complete(files, source)
        return replace(program, command=("java", "-Dlater", *program.command[1:]))

    monkeypatch.setitem(LANGUAGES, "java", JAVA._replace(complete=with_a_flag))


def test_an_upgrade_is_no_edit_of_a_built_in_bot_or_a_kit(upgraded):
    referee("run", "swiss.toml")
    assert outcome("swiss.results") == outcome("swiss-finished.results")
    assert "after 1 played" in referee("run", "kits.toml", "--dry-run").stdout
    with Path("kits/java/Bot.java").open("a") as file:
        file.write("// mine\n")
    assert "java was edited" in referee("run", "kits.toml", "--dry-run", status=2).stderr


@pytest.mark.thorough
@pytest.mark.parametrize("target", ["league.toml", "league.grades"])
def test_half_a_grading_ends_with_the_same_marks(upgraded, target):
    def marks(folder):
        rows = csv.DictReader(Path(folder, "grades.csv").read_text("utf-8-sig").splitlines())
        return [row | {"slowest_ms": ""} for row in rows]

    rules = Path("league.toml")  # after the changelog's upgrade step
    rules.write_text(rules.read_text().replace("ladder =", "benchmarks ="))
    referee("grade", target)
    assert marks("league.grades") == marks("league-finished.grades")


@pytest.mark.parametrize("name", ["cup", "friendly"])
def test_format_2_opens_and_resumes(name):
    """These were written by 0.3.0, and interrupted."""
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-2", "second")
    folder = f"second/{name}.results"
    before = referee_json("export", folder, "--to", "json")
    assert [run["referee"] for run in before["runs"]] == ["0.3.0"] and before["games"]
    referee("run", folder)
    referee("verify", folder)
    games = referee_json("export", folder, "--to", "json")["games"]
    assert games[: len(before["games"])] == before["games"] and len(games) > len(before["games"])
    assert {game["illegal_move"] for game in games} == {"", "a1"}
