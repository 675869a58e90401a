import shutil

import pytest

from tests.support.commands import referee, referee_json
from tests.support.files import LAST_MOVE, ROOT, write

COURSE = ROOT / "tests" / "fixtures" / "format-1-course"


@pytest.fixture(autouse=True)
def course(own_folders):
    shutil.copytree(COURSE, ".", dirs_exist_ok=True)
    write("bots/abe.py", LAST_MOVE)


@pytest.mark.thorough
def test_a_late_entry_plays_only_its_own_games():
    run = ("run", "round-robin.toml", "--out", "round-robin-finished.results")
    assert "referee admit round-robin-finished.results BOT" in referee(*run, status=2).stderr
    before = referee_json("export", run[-1], "--to", "json")["games"]
    assert "About 10 games" in referee("admit", run[-1], "bots/abe.py", "--reason", "ill").stdout
    referee("points", run[-1], status=2)
    referee(*run)
    after = referee_json("export", run[-1], "--to", "json")
    assert after["games"][:20] == before
    assert ["abe" in (g["black"], g["white"]) for g in after["games"][20:]] == [True] * 10
    assert [(r["kind"], r["entry"], r["reason"]) for r in after["rulings"]] == [
        ("admit", "abe", "ill")
    ]
    assert "abe" in referee("points", run[-1]).stdout
    referee("verify", run[-1])
    referee("export", run[-1], "--to", "html", "--out", "site")


def test_the_tournament_file_gives_its_authors_and_it_can_be_replaced():
    file = write(
        "round-robin.toml",
        (COURSE / "round-robin.toml")
        .read_text()
        .replace('"sample"]', '"sample", { bot = "bots/abe.py", authors = "Abe Late" }]'),
    )
    referee("admit", file, "bots/abe.py")
    referee("replace", file, "abe", "bots/cy.py")
    assert "after 5 played" in referee("run", file, "--dry-run").stdout
    rows = referee_json("standings", file, "--json")["standings"]
    assert [row["authors"] for row in rows if row["entry"] == "abe"] == [[{"name": "Abe Late"}]]
    referee("verify", file)


@pytest.mark.parametrize(
    ("folder", "bot", "cause"),
    [
        ("knockout.results", "bots/abe.py", "--fresh"),
        ("swiss.results", "bots/abe.py", "--fresh"),
        ("friendly.results", "bots/abe.py", "Only a round robin"),
        ("round-robin.results", "mended/eve.py", "referee replace round-robin.results eve"),
        ("round-robin.results", "nobody.py", "There is no bot"),
    ],
)
def test_what_cannot_be_admitted_changes_nothing(folder, bot, cause):
    assert cause in referee("admit", folder, bot, status=2).stderr
    assert referee_json("export", folder, "--to", "json")["rulings"] == []
