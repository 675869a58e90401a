"""`check` names a cause only where the games bear it out."""

import pytest

from tests.support.commands import referee
from tests.support.files import write
from tests.support.machine import needs_program

THEORIES = ("swapped", "counts from 1", "global board", "never exit", "is beside it")
STALE = """
    first = []

    def find_best_move(turn):
        first.append(turn.position)
        return first[0].legal_moves[0]
"""
SEGFAULT = """
    #include "kit.h"
    int *volatile table;
    Move find_best_move(int board[8][8], int me) {
        Move moves[64];
        kit_legal_moves(board, me, moves);
        return moves[kit_count(board, 0) < 50 ? *table : 0];
    }
"""


def advice_on(bot, *flags):
    write("rules.toml", "[grade]\npairs = 2")
    return " ".join(referee("check", bot, "--rules", "rules.toml", *flags, status=1).stdout.split())


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (STALE, "global board"),
        ("import helper", "helper.py is beside it"),
        ("def find_best_move(board, me): pass", "find_best_move gets one argument"),
        ("def find_best_move(turn): exit()", "never exit"),
        ("def find_best_move(turn): return 2, 4", "Return one of the legal moves"),
        ("def find_best_move(turn): return turn.legal_moves[99]", "Mend the error"),
    ],
)
@pytest.mark.thorough
def test_advice_is_right_or_absent(source, advice):
    write("helper.py", "")
    said = advice_on(write("ada.py", source))
    assert advice in said
    assert [theory for theory in THEORIES if theory in said and theory not in advice] == []


@pytest.mark.thorough
def test_a_late_search_is_told_of_yield_and_its_command_keeps_the_clock():
    source = "def find_best_move(turn):\n    while True: pass"
    said = advice_on(write("ada.py", source), "--move-time", 0.05)
    assert "`yield` your best move" in said and "--rules rules.toml --move-time 0.05" in said


@pytest.mark.thorough
@needs_program("cc")
def test_a_segfault_has_its_line():
    assert "It was in find_best_move() at ada.c:6." in advice_on(write("ada.c", SEGFAULT))
