import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path

import pytest

from referee.formats import double_elimination, knockout
from referee.tournament.results import encoding
from referee.tournament.results.store import Store
from referee.version import __version__
from tests.support.commands import referee
from tests.support.files import ROOT

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"


@pytest.mark.parametrize("kind", encoding._FIELDS)
def test_every_field_is_stored(kind):
    assert set(encoding._FIELDS[kind].values()) == {field.name for field in fields(kind)} - {
        "edited"
    }


@pytest.mark.parametrize("folder", ["league.results", "league.grades", "kits.results"])
def test_what_a_release_stored_comes_back_the_same(folder):
    with Store(shutil.copytree(COURSE / folder, Path(folder))) as store:
        for value in (store.settings, *store.entries, *store.rulings()):
            assert encoding.decode(type(value), encoding.encode(value)) == value


@pytest.mark.parametrize(
    ("folder", "titles", "key"),
    [
        ("double-elimination-finished.results", double_elimination._SIDE_TITLES, "losers"),
        ("knockout-finished.results", knockout._ROUND_NAMES, 2),
    ],
)
def test_a_title_can_be_reworded(monkeypatch, folder, titles, key):
    monkeypatch.setitem(titles, key, "Second chance")
    referee("verify", shutil.copytree(COURSE / folder, Path(folder)))
    assert "Second chance" in referee("replay", folder).stdout


def test_an_old_folder_changes_only_for_a_writer_and_keeps_its_rows():
    def read(query):
        with closing(sqlite3.connect(folder / "results.sqlite")) as database:
            return database.execute(query).fetchall()

    folder = shutil.copytree(COURSE / "swiss.results", Path("swiss.results"))
    before, games = (folder / "results.sqlite").read_bytes(), read("SELECT * FROM games")
    referee("standings", folder)
    referee("verify", folder)
    assert (folder / "results.sqlite").read_bytes() == before
    referee("run", folder)
    referee("verify", folder)
    assert read("PRAGMA user_version") == [(encoding.FORMAT,)]
    assert read("SELECT * FROM games")[: len(games)] == games != []
    with Store(folder) as store:
        assert [run.get("referee") for run in store.runs()][-2:] == [None, __version__]


@pytest.mark.parametrize(
    ("played", "shown"), [("D3", "d3"), ("(8, -1)", "(8, -1)"), ("you all lose", "")]
)
def test_an_old_illegal_move_is_read_from_its_verdict(played, shown):
    with Store(shutil.copytree(COURSE / "league.results", Path("league.results"))) as store:
        old = store.game(1).record.to_json()
    del old["illegal_move"]
    old["ending"] = "illegal_move"
    old["detail"] = f"Dr. No made an illegal move at move 3: {played}. That is not legal here."
    assert encoding.decode_record(json.dumps(old)).illegal_move == shown
