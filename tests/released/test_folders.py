"""The folders in format-1-course were written by the first release, in /srv/course."""

import json
import shutil
from pathlib import Path

import pytest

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
    for part in ("matches", "rulings", "standings"):
        pairs = zip(then[part], now[part], strict=True)
        assert [{key: new[key] for key in old} for old, new in pairs] == then[part]
    assert "Verified" in referee("verify", folder).stdout


@pytest.mark.parametrize("name", FORMATS)
def test_a_half_played_one_ends_as_it_did_then(name):
    referee("run", f"{name}.results")
    assert outcome(f"{name}.results") == outcome(f"{name}-finished.results")
    referee("verify", f"{name}.results")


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
