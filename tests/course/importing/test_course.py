"""An import under a course."""

import json
from pathlib import Path

import pytest

from referee.errors import InputError
from tests.support.courses import write_course
from tests.support.files import FIRST_MOVE, write
from tests.support.imports import doubts, files_of, imported, statuses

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


def test_another_course_is_refused_and_a_broken_one_stops_no_import():
    write_course()
    imported("class", **COURSE)
    write("other/bot.py", FIRST_MOVE)
    with pytest.raises(InputError, match=r'another \[course\] already.*adapter = "../other"'):
        imported("class", adapter=Path("other"))
    write("adapter/glue.py", "def find_best_move(")
    assert "without their course" in imported("class").notes[0]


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
