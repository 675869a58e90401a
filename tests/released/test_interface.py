"""Nothing that a script written against a release may use can go."""

import json
import shutil

import pytest

from referee import cli, games
from referee.entries.bot_file import BotFile
from referee.tournament.config.schema import TournamentFile
from tests.released import interface
from tests.support.commands import referee
from tests.support.files import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
RELEASED = json.loads((FIXTURES / "released-interface.json").read_text())


def gone(kind, present):
    assert RELEASED[kind]
    return set(RELEASED[kind]).difference(present)


def output_of(*command):
    return referee(*command, status=(0, 1)).stdout


@pytest.fixture
def course(own_folders, monkeypatch, run_folder):
    monkeypatch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))  # where champion is compiled
    shutil.copytree(FIXTURES / "format-1-course", ".", dirs_exist_ok=True)


def test_commands_and_flags():
    assert not gone("commands", interface.commands_and_flags(cli.program()))


def test_keys_of_the_files_that_people_write():
    assert not gone("tournament file", interface.keys_of(TournamentFile))
    assert not gone("bot.toml", interface.keys_of(BotFile))


def test_names_for_those_who_add_a_game():
    assert not gone("referee.games", (name for name in games.__all__ if hasattr(games, name)))


def test_json_fields(course):
    assert not gone("json", interface.json_fields(output_of))


def test_csv_columns(course):
    assert not gone("csv", interface.csv_columns(output_of))
