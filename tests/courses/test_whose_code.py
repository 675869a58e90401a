"""A student is marked on their own code, and only for their own faults."""

import csv
from pathlib import Path

import pytest

from tests.support.commands import referee
from tests.support.courses import write_course
from tests.support.files import write

ONE_PAIR = "grade = { pairs = 1 }\nopenings = false"
GLUE = "from player import pick\n\n\ndef find_best_move(turn):\n    return {}\n"


def grades():
    referee("grade", "t.toml")
    with Path("t.grades/grades.csv").open(encoding="utf-8-sig") as file:
        return {row["entry"]: row for row in csv.DictReader(file)}


def checked(bot, status=0):
    return " ".join(referee("check", bot, "--rules", "t.toml", status=status).stdout.split())


@pytest.mark.thorough
def test_the_handout_earns_no_mark_for_a_student():
    write_course(ONE_PAIR)
    write("class/cy/cys_player.py", "pick = max")
    write("class/di/player.py", Path("handout/player.py").read_text())
    marks = grades()
    assert [marks[entry]["starts"] for entry in marks] == ["yes", "yes", "no", "no"]
    assert (
        "looks for your code in player.py" in Path("t.grades", marks["cy"]["feedback"]).read_text()
    )
    assert "only the handout as it came" in checked("class/di", status=1)
    assert "forfeit" not in referee("play", "class/di", "random", "--rules", "t.toml").stdout


def test_a_misnamed_function_does_not_fall_back_on_the_handouts():
    write("handout/bot.py", "def find_best_move(turn):\n    return turn.legal_moves[0]")
    write("t.toml", '[course]\nstarter = "handout"\n[limits]\nmove_time = 30')
    write("ada.py", "def findBestMove(turn):\n    return turn.legal_moves[-1]")
    assert "would forfeit" in checked("ada.py", status=1)


def test_a_check_names_the_files_that_ran():
    write_course(ONE_PAIR)
    write("class/ada/player.py", "from search import pick")
    write("class/ada/search.py", "pick = min")
    write("class/ada/old.py", "pick = max")
    assert "player.py and search.py ran; its first move did not need old.py" in checked("class/ada")


@pytest.mark.parametrize(
    "answer",
    [
        "pick(turn.legal_movs)",
        "pick(turn.legal_moves) if len(turn.moves) < 20 else pik(turn.legal_moves)",
        "pick(turn.legal_moves)[::-1]",
        "pick(turn.me)",
    ],
    ids=["at once", "late in a game", "an illegal move", "in the student's function"],
)
@pytest.mark.thorough
def test_a_typo_in_the_adapter_stops_the_grading_whoever_else_is_broken(answer):
    write_course(ONE_PAIR)
    write("class/aaron/player.py", "def pick(moves)")
    write("adapter/glue.py", GLUE.format(answer))
    assert "No student is blamed" in referee("grade", "t.toml", status=2).stderr
    assert not Path("t.grades/grades.csv").exists()


def test_a_program_that_fails_after_its_adapter_is_not_blamed():
    write_course(ONE_PAIR)
    for name in ("handout", "class/ada", "class/bob"):
        write(f"{name}/player.py", f"raise EOFError('{name}')")
    glue = """
        import os, subprocess, sys, traceback

        def find_best_move(turn):
            try:
                turn.mee
            except AttributeError:
                print(traceback.format_exc(), file=sys.stderr, flush=True)
            os._exit(subprocess.call([sys.executable, "player.py"]))
    """
    write("adapter/glue.py", glue)
    refusal = referee("grade", "t.toml", status=2).stderr
    assert "No student is blamed" in refusal and "'mee'" in refusal


def test_a_bad_answer_that_breaks_the_adapter_is_still_the_students():
    write_course(ONE_PAIR)
    write("adapter/glue.py", GLUE.format("tuple(pick(turn.legal_moves))"))
    write("class/ada/player.py", "def pick(moves): pass")
    assert [row["forfeits"] != "0" for row in grades().values()] == [True, False]
