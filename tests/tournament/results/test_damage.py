"""A store that cannot be read is called damaged, and is left as it is."""

import shutil
from pathlib import Path

import pytest

from referee.errors import InputError
from referee.tournament.results.checksums import TABLES
from referee.tournament.results.store import Store
from tests.support.commands import referee
from tests.support.editing import RELEASED, execute, set_json
from tests.support.files import write_class
from tests.support.results import entry, new_results

FOLDER = Path("class.results")
DATABASE = FOLDER / "results.sqlite"
UNKNOWN_FORMAT = set_json("settings", "$.format", "'ladder'")


@pytest.fixture(autouse=True)
def results(own_folders):
    shutil.copytree(RELEASED.with_name("format-1-league.results"), FOLDER)
    write_class("class", 2)


def damage(how):
    if isinstance(how, str):
        execute(how, folder=FOLDER)
    else:
        DATABASE.write_bytes(how(DATABASE.read_bytes()))
    return DATABASE.read_bytes()


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        (lambda _: b"", "damaged: it is empty"),
        (lambda _: b"x", "damaged"),
        (lambda _: b"a note " * 100, "damaged: file is not a database"),
        (lambda whole: whole[: len(whole) // 2], "damaged: database disk image is malformed"),
        ("PRAGMA user_version = 0", "damaged: it has no format version"),
        ("PRAGMA user_version = 3", "format 3.* Upgrade"),
        *[(f"DROP TABLE {table}", f"damaged: no such table: {table}") for table in TABLES],
        ("ALTER TABLE games DROP COLUMN summary", "damaged: no such column"),
        ("DELETE FROM settings", "damaged: the settings cannot be read"),
        ("UPDATE settings SET json = '{'", "damaged: the settings cannot be read"),
        ("UPDATE entries SET json = '{}'", "damaged: an entry cannot be read"),
        ("UPDATE entries SET json = CAST(x'ff' AS TEXT)", "damaged: Could not decode"),
        ("UPDATE rulings SET json = '7'", "damaged: a ruling cannot be read"),
        ("UPDATE runs SET json = ''", "damaged: a run cannot be read"),
        ("UPDATE games SET summary = '['", "damaged: the result of a game cannot be read"),
        (UNKNOWN_FORMAT, "damaged: there is no tournament format 'ladder'.* upgrade"),
    ],
)
def test_each_kind_of_damage_is_named_before_anything_is_written(how, cause):
    before = damage(how)
    with pytest.raises(InputError, match=cause):
        Store(FOLDER, writing=True)
    assert DATABASE.read_bytes() == before


@pytest.mark.thorough(keep=1)
@pytest.mark.parametrize(
    "command",
    [
        *(f"{verb} class" for verb in ("run", "watch", "standings", "replay", "explain")),
        *(f"{verb} class" for verb in ("amend", "points", "verify")),
        "run class.results",
        "run class --dry-run",
        "grade class.results",
        "analyse class 1",
        "export class --to json",
        "disqualify class ada --reason copied",
        "reinstate class broken",
        "replace class ada sample",
        "play sample random --rules class.results",
    ],
)
def test_every_command_says_so(command):
    before = damage(UNKNOWN_FORMAT)
    assert "results.sqlite is damaged" in referee(*command.split(), status=2).stderr
    assert DATABASE.read_bytes() == before


def test_a_fresh_start_keeps_the_damaged_store():
    before = damage("DROP TABLE rulings")
    referee("run", "class", "--fresh", "--move-time", 30, "--jobs", 1)
    assert Path("class.results-1/results.sqlite").read_bytes() == before


def test_a_damaged_record_is_named_and_the_other_games_still_open():
    damage("UPDATE games SET record = '{' WHERE id = 3")
    assert "damaged: game 3 cannot be read" in referee("replay", FOLDER, 3, status=2).stderr
    assert "Game 3: its record is damaged" in referee("verify", FOLDER, status=1).stdout
    referee("replay", FOLDER, 4)


def test_a_value_of_the_wrong_kind_is_called_damage_wherever_it_fails():
    new = new_results("new", [entry("ada", "Ada"), entry("bob", "Bob")])
    for folder, verdict in ((new, "is damaged: it was edited"), (FOLDER, "may be damaged")):
        execute(set_json("settings", "$.pairs", "'two'"), folder=folder)
        assert verdict in referee("standings", folder, status=2).stderr
    assert "(rules and prizes) has been changed" in referee("verify", new, status=1).stdout


def test_a_bug_is_not_blamed_on_an_intact_store():
    with pytest.raises(KeyError), Store(new_results("new", [entry("a", "A"), entry("b", "B")])):
        raise KeyError
