"""The site's files: what stays out of them, and what an export may replace."""

import re
from pathlib import Path

import pytest

from referee.entries.display_names import Names
from referee.entries.entry import Author
from referee.errors import InputError
from referee.formats import GRADING
from referee.games import find_game
from referee.tournament.contest import Contest
from referee.tournament.results.apply_rulings import Ruling
from referee.tournament.results.store import Store
from referee.tournament.settings import Benchmark
from referee.views.html.site import entry_pages, replays, write_site
from tests.support.commands import referee
from tests.support.files import write
from tests.support.results import BOT_OUTPUT, entry, new_results, play_on

CLASS = [
    entry("okafor_7734210", "Deep Disc", Author("Ada Okafor", "7734210", "ada@uni.example")),
    entry("berg_7734211", "berg_7734211", Author("Sam Berg", "7734211"), fails="crash", at=9),
    entry("chen_7734212", "Corners", Author("Mei Chen", site_id="88421"), fails="timeout", at=5),
    entry("haddad_7734213", "Corners 7734213", Author("Noor Haddad", "7734213")),
]


def export(results, folder="site"):
    with Store(results) as store:
        write_site(Contest(store, Names.PUBLIC), Path(folder))
    return contents(folder)


def contents(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}


def test_nothing_private_is_in_any_file_or_file_name(tmp_path):
    results = new_results("cup.results", CLASS)
    with Store(results, writing=True) as store:
        store.add_ruling(Ruling("disqualify", CLASS[0].id, "copied-from-a-friend", ""))
    play_on(results)

    done = referee("export", results, "--to", "html", "--out", "site")
    assert str(Path("site/index.html")) in done.stderr
    site = str(contents("site")).lower()
    assert "ada okafor" in site and "deep disc" in site
    for secret in ("77342", "88421", "uni.example", BOT_OUTPUT, "copied-", "/class/", tmp_path):
        assert str(secret).lower() not in site

    referee("export", results, "--to", "html", "--out", "site", "--hide-authors")
    site = str(contents("site")).lower()
    assert "deep disc" in site
    assert not re.findall("okafor|berg|chen|haddad|77342", site)


def test_a_friendly_is_not_called_by_its_files_names():
    results = new_results("r", CLASS[:2], name="berg_7734211 v ada", format="friendly", games=1)
    assert "77342" not in str(export(results))


def test_a_new_export_replaces_the_old_site_and_nothing_else():
    small = new_results("small", CLASS[:2])
    export(new_results("large", CLASS, pairs=8))
    mine = {"CNAME": "mine", "entries/notes.html": "mine", "games/0.js.txt": "mine"}
    mine["index copy.html"] = contents("site")["index.html"]
    for name, text in mine.items():
        write(Path("site", name), text)
    assert {"entries/4.html", "games/1.js"} < set(contents("site"))
    assert export(small) == export(small, "fresh") | mine


@pytest.mark.parametrize("name", ["index.html", "entries/1.html", "games"])
def test_somebody_elses_file_is_never_overwritten(name):
    write(Path("site", name), "mine")
    with pytest.raises(InputError, match="another --out"):
        export(new_results("r", CLASS[:2]))
    assert contents("site") == {name: "mine"}


def test_a_failed_export_leaves_the_earlier_site(monkeypatch):
    results = new_results("r", CLASS)
    earlier = export(results)
    monkeypatch.setattr(entry_pages, "_listings", None)
    with pytest.raises(TypeError):
        export(results)
    assert contents("site") == earlier


def test_results_and_grades_are_kept_from_the_class():
    results = new_results("r", CLASS[:2])
    with pytest.raises(InputError, match="a folder of its own"):
        export(results, results)
    grades = new_results(
        "g", CLASS[:2], 0, format=GRADING, benchmarks=(Benchmark(CLASS[0].id, 1, 5),)
    )
    with pytest.raises(InputError, match="holds grades"):
        export(grades)


def test_options_that_do_not_fit_are_explained():
    assert "--out site" in referee("export", "r", "--to", "html", status=2).stderr
    assert "--to html" in referee("export", "r", "--to", "csv", "--hide-authors", status=2).stderr


def test_many_games_are_spread_over_pages_and_small_scripts(monkeypatch):
    monkeypatch.setattr(entry_pages, "GAMES_ON_A_PAGE", 25)
    site = export(new_results("r", [CLASS[0], CLASS[3]], format="friendly", games=60))
    pages = ["entries/1.html", "entries/1-2.html", "entries/1-3.html"]
    listed = [re.findall(r"#game=(\d+)", site[page]) for page in pages]
    assert list(map(len, listed)) == [25, 25, 10]
    assert [int(game) for games in listed for game in games] == list(range(1, 61))
    assert all(f"../{page}" in site[pages[0]] for page in pages)
    assert site["index.html"].count("#game=") < 20
    assert len(site["games/0.js"]) < 3000 * replays.games_in_a_script(find_game("reversi"))
