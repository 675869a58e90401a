import shutil
from dataclasses import fields
from pathlib import Path

import pytest

from referee.formats import double_elimination, knockout
from referee.tournament.results import encoding
from referee.tournament.results.store import Store
from tests.support.commands import referee
from tests.support.files import ROOT

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"


@pytest.mark.parametrize("kind", encoding._FIELDS)
def test_every_field_is_stored(kind):
    assert set(encoding._FIELDS[kind].values()) == {field.name for field in fields(kind)}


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


def test_a_migration_changes_the_folder_only_for_a_writer(monkeypatch):
    def rename(database):
        database.execute("UPDATE settings SET json = json_set(json, '$.name', 'Migrated')")

    folder = shutil.copytree(COURSE / "swiss.results", Path("swiss.results"))
    before = (folder / "results.sqlite").read_bytes()
    monkeypatch.setattr(encoding, "MIGRATIONS", [rename])
    monkeypatch.setattr("referee.tournament.results.store.MIGRATIONS", [rename])
    assert "Migrated" in referee("standings", folder).stdout
    referee("verify", folder)
    assert (folder / "results.sqlite").read_bytes() == before
    referee("run", folder)
    referee("verify", folder)
    monkeypatch.setattr(encoding, "MIGRATIONS", [])
    assert "format 2" in referee("standings", folder.resolve(), status=2).stderr
