"""A second import into the same folder."""

import shutil
from pathlib import Path

import pytest

from referee.errors import InputError
from tests.support.files import BROKEN, FIRST_MOVE, LAST_MOVE, write
from tests.support.imports import authors, files_of, imported, moodle


def download(code, *names):
    folders = [moodle(name, ord(name[0]), {"bot.py": code}) for name in names]
    return {path: data for folder in folders for path, data in folder.items()}


def gradescope(code, day):
    metadata = f"submission_{day}:\n  :submitters:\n  - :name: Ada\n    :sid: '7'\n"
    metadata += f"  :created_at: 2026-11-{day} 10:00:00.000000000 -08:00\n"
    return {"submission_metadata.yml": metadata, f"submission_{day}/bot.py": code}


def test_repairs_and_removals_are_kept_and_the_rest_is_brought_up_to_date():
    imported(download(BROKEN, "Ada", "Eve", "Mei"))
    write("out/bots/ada/bot.py", FIRST_MOVE)
    shutil.rmtree("out/bots/eve")
    rules = write("out/tournament.toml", 'entries = ["bots/*"]').rename("out/final.toml")
    for _ in range(2):
        outcome = imported(download(LAST_MOVE, "Ada", "Eve", "Mei", "Omar"))
        assert outcome.changes[0].startswith("Kept your changes to bots/ada. What is now")
        assert outcome.changes[1].startswith("bots/eve stays removed")
    assert files_of("ada") == {"bot.py": FIRST_MOVE}
    assert files_of("mei") == files_of("omar") == files_of("../aside/ada") == {"bot.py": LAST_MOVE}
    assert sorted(path.name for path in Path("out").glob("*/*")) == [
        *("ada", "ada", "eve", "mei", "omar")
    ]
    assert list(Path("out").glob("*.toml")) == [rules]
    assert rules.read_text() == 'entries = ["bots/*"]'


def test_a_newcomer_of_the_same_name_gets_another_folder():
    imported(moodle("Ada", 5, {"bot.py": FIRST_MOVE}))
    outcome = imported(moodle("Ada", 1, {"bot.py": LAST_MOVE}))
    assert authors(outcome) == {"ada-2": [("Ada", "1")]}
    assert files_of("ada") == {"bot.py": FIRST_MOVE}


def test_partners_whom_a_roster_joins_play_once():
    imported(download(FIRST_MOVE, "Ada", "Eve"))
    roster = write("r.csv", "Name,Partner\nAda,Eve\nEve,\n")
    outcome = imported(download(FIRST_MOVE, "Ada", "Eve"), roster=roster)
    assert "Moved bots/eve to aside/eve, since its author is now in bots/ada." in outcome.changes
    assert [path.name for path in Path("out/bots").iterdir()] == ["ada"]


@pytest.mark.parametrize("sender", ["Ada", "Deep Thought"])
def test_the_roster_is_remembered(sender):
    rows = "Ada,11,Deep Thought,poor\nEve,22,Deep Thought,\nIda,33,Owls,"
    roster = write("r.csv", f"Name,ID,Team,Mark\n{rows}")
    imported(download(FIRST_MOVE, sender), roster=roster)
    roster.unlink()
    for _ in range(2):
        outcome = imported(download(LAST_MOVE, sender))
        assert authors(outcome) == {"ada+eve": [("Ada", "11"), ("Eve", "22")]}
        assert "r.csv as an earlier import read it" in outcome.notes[0]
    assert "poor" not in Path("out/.import.json").read_text()


def test_an_author_or_a_number_that_goes_is_named():
    own = 'authors = [{ name = "Ada", id = "11" }, { name = "Eve", id = "22" }]'
    imported(moodle("Ada", 5, {"bot.py": FIRST_MOVE, "bot.toml": own}))
    assert imported(moodle("Ada", 5, {"bot.py": LAST_MOVE})).changes[0] == (
        "Updated bots/ada+eve. Ada no longer has the student number 11. "
        "Eve (22) is no longer an author."
    )


def test_an_author_who_goes_with_a_folder_is_named():
    files, header = download(FIRST_MOVE, "Ada", "Eve"), "Name,ID,Partner\n"
    imported(files, roster=write("r.csv", header + "Ada,1,\nEve,2,Mei\nMei,3,"))
    outcome = imported(files, roster=write("r.csv", header + "Ada,1,Eve\nEve,2,\nMei,3,"))
    assert outcome.changes[1].endswith("now in bots/ada. Mei (3) is no longer an author.")


def test_what_was_on_time_outlasts_a_late_or_an_older_version():
    imported(gradescope(FIRST_MOVE, 20))
    imported(gradescope(LAST_MOVE, 25), deadline="2026-11-22")
    imported(gradescope(LAST_MOVE, 15))
    assert files_of("ada") == {"bot.py": FIRST_MOVE}


def test_a_deadline_that_is_given_later_takes_an_entry_out_and_a_new_one_puts_it_back():
    imported(gradescope(FIRST_MOVE, 20))
    imported(gradescope(FIRST_MOVE, 20), deadline="2026-11-20 17:59 UTC")
    assert not files_of("ada")
    imported(gradescope(FIRST_MOVE, 20), deadline="2026-11-20 18:00 UTC")
    assert files_of("ada") == {"bot.py": FIRST_MOVE}


def test_a_folder_of_other_files_is_not_written_into():
    write("out/notes.txt", "mine")
    with pytest.raises(InputError, match="has other files"):
        imported(download(FIRST_MOVE, "Ada"))
