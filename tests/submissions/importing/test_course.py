"""An import under a course."""

import json
from pathlib import Path

import pytest

from referee.errors import InputError
from referee.tournament.config.settings_file import read_rules
from tests.support.courses import write_course
from tests.support.files import FIRST_MOVE, write
from tests.support.imports import doubts, each_its_own, files_of, imported, statuses

COURSE = {"starter": Path("handout"), "adapter": Path("adapter")}
TABLE = '\n[course]\nstarter = "../handout"\nadapter = "../adapter"\n'


def test_the_table_is_added_once_and_later_imports_look_at_entries_under_it():
    write_course()
    assert ["will not start" in doubt for doubt in doubts(imported("class"))] == [True, True]
    own = Path("out/tournament.toml").read_text() + "# mine\n"
    write("out/tournament.toml", own)
    for flags in (COURSE, COURSE, {}):
        assert not doubts(imported("class", **flags))
        assert Path("out/tournament.toml").read_text() == own + TABLE


def test_another_course_is_refused_and_so_is_a_broken_one():
    write_course()
    imported("class", **COURSE)
    write("other/bot.py", FIRST_MOVE)
    with pytest.raises(InputError, match=r'another \[course\] already.*adapter = "../other"'):
        imported("class", adapter=Path("other"))
    write("adapter/glue.py", "def find_best_move(")
    with pytest.raises(InputError, match=r"adapter.*glue\.py, line 1"):
        imported("class")


@pytest.mark.parametrize(("folder", "words"), [("nowhere", "does not exist"), (".", "holds out")])
def test_a_wrong_folder_is_named_before_anything_is_written(folder, words):
    with pytest.raises(InputError, match=f"--starter: .* {words}"):
        imported({"ada.py": FIRST_MOVE}, starter=Path(folder))
    assert not Path("out").exists()


def test_the_handouts_language_counts_as_code():
    write_course()
    write("handout/player.lisp", "(defun pick (moves) (car moves))")
    outcome = imported({"ada/player.lisp": "(defun pick ())", "bob/notes.txt": "soon"}, **COURSE)
    assert statuses(outcome) == {"ada/": "imported", "bob/": "not understood"}


def test_notebooks_and_jars_are_kept():
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": FIRST_MOVE}]})
    java = "class Bot { static int[] findBestMove(Turn turn) { return null; } }"
    outcome = imported({"ada.ipynb": notebook, "bob/Bot.java": java, "bob/lib/trees.jar": "PK"})
    assert not doubts(outcome) and list(files_of("ada").values()) == [notebook]
    assert set(files_of("bob")) == {"Bot.java", "lib/trees.jar"}


def test_each_entry_that_cannot_start_is_flagged_with_its_own_cause():
    project = {
        "eve/main.cpp": "int main() {}",
        "eve/search.cpp": "",
        "eve/gui/View.java": "class V {}",
    }
    lone, mixed = doubts(imported({"ada.py": "def best(board): pass", **project}))
    assert "find_best_move" in lone and "C++" in mixed


RULES = """
name = "Autumn"
format = "round-robin"
prizes = [30, 20]
openings = "book.txt"
grade = { benchmarks = [{ bot = "hard.py:depth=2", points = 2 }, "random"] }
"""


def course_file(top=RULES, course='read = ["models"]\nenv = { M = "models/m.txt" }'):
    write("book.txt", "f5d6\nf5f6\nf5f4")
    write("hard.py", FIRST_MOVE)
    write("models/m.txt", "")
    return write_course(top, course)


def test_the_contest_has_all_the_rules_of_the_course_file_and_follows_its_changes():
    for prizes in ("[30, 20]", "[9]"):
        rules = course_file(RULES.replace("[30, 20]", prizes))
        assert not doubts(imported("class", rules=rules))
        assert read_rules(Path("out/tournament.toml")).settings == read_rules(rules).settings
        assert '"../hard.py:depth=2"' in Path("out/tournament.toml").read_text()


def test_the_instructors_changes_to_the_contests_rules_are_never_overwritten():
    imported("class", rules=(rules := course_file()))
    own = write(file := Path("out/tournament.toml"), f"seed = 7\n{file.read_text()}").read_text()
    assert "its own seed" in " ".join(imported("class", rules=rules).notes)
    with pytest.raises(InputError, match=r"differs from t\.toml in seed and prizes"):
        imported("class", rules=course_file(RULES.replace("[30, 20]", "[9]")))
    assert file.read_text() == own
    assert read_rules(file).settings.prizes == (30, 20)


def test_an_adapter_without_openings_needs_no_word_in_the_tournament_file():
    write_course()
    write("adapter/bot.toml", "openings = false")
    imported("class", **COURSE)
    assert not read_rules(Path("out/tournament.toml")).settings.openings.may_join


def test_the_course_file_gives_the_deadline_and_what_to_exclude():
    rules = write("t.toml", 'deadline = 2026-11-02\n[course]\nexclude = ["logs/", "*.mp4"]')
    mia, tom = "Lab_mia_attempt_2026-11-02-23-59-00", "Lab_tom_attempt_2026-11-03-00-00-00"
    files = each_its_own(f"{mia}_bot.py", f"{mia}_demo.mp4", f"{tom}_bot.py")
    assert list(statuses(imported(files, rules=rules)).values()) == ["repaired", "late"]
    assert set(files_of("mia")) == {"bot.py"}
