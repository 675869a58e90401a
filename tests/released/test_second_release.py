"""The folders in format-1-term were written by the second release, in /srv/term.

Each run was interrupted. endings.json says how that release went on to end it. The games under
site/ follow its guide to adding a game.
"""

import json
import shutil
from pathlib import Path

import pytest

from referee.games import catalogue
from tests.support.commands import referee, referee_json
from tests.support.files import ROOT

TERM = ROOT / "tests" / "fixtures" / "format-1-term"
ENDINGS = json.loads((TERM / "endings.json").read_text(encoding="utf-8"))
ADDED_GAMES = ["drop-three", "pawns"]


@pytest.fixture(autouse=True)
def term(own_folders, monkeypatch):
    shutil.copytree(TERM, ".", dirs_exist_ok=True)
    monkeypatch.syspath_prepend(Path("site").resolve())
    monkeypatch.setenv("PYTHONPATH", str(Path("site").resolve()))
    catalogue.offered.cache_clear()  # commands run in forks of this process
    yield
    catalogue.offered.cache_clear()


def exported(name):
    export = referee_json("export", f"{name}.results", "--to", "json")
    games = [
        [
            *(game["match"], game[next(iter(game["points"]))], game["seed"], game["start"]),
            " ".join(game["opening"] + [move["move"] for move in game["moves"]]),
            *(game["ending"], game["winner"] or ""),
        ]
        for game in export["games"]
    ]
    places = [[row["entry"], row["place"], row["prize"]] for row in export["standings"]]
    return sorted(games), places


@pytest.mark.parametrize("name", ENDINGS)
def test_it_opens_unchanged_and_verifies(name):
    database, then = Path(f"{name}.results/results.sqlite"), ENDINGS[name]
    before, (games, _) = database.read_bytes(), exported(name)
    assert len(games) == then["stored"] and all(game in then["games"] for game in games)
    verified = referee("verify", f"{name}.results").stdout
    assert "Verified" in verified and "no checksums" not in verified
    assert database.read_bytes() == before


@pytest.mark.parametrize("name", ENDINGS)
@pytest.mark.thorough
def test_it_resumes_and_ends_as_it_did_then(name):
    has_file = Path(f"{name}.toml").exists()  # which must not be taken for a change
    referee("run", f"{name}.toml" if has_file else f"{name}.results")
    assert exported(name) == (ENDINGS[name]["games"], ENDINGS[name]["places"])
    assert "no checksums" not in referee("verify", f"{name}.results").stdout


@pytest.mark.parametrize("game", ADDED_GAMES)
@pytest.mark.thorough(keep=1)
def test_an_added_game_still_works_in_a_students_commands(game):
    referee("new", "ada", "--game", game)
    (checkup,) = referee_json("check", "ada", "--move-time", 30, "--json")
    assert checkup["failures"] == [] and checkup["marks"]["starts"]
    assert "illegal move" in referee("explain", f"{game}.results", 1).stdout
    referee("export", f"{game}.results", "--to", "html", "--out", "pages")
    assert Path("pages/replay.html").exists()
