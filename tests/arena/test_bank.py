import shlex
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.arena.bank import bank_ms_after
from referee.arena.spec import Limits
from referee.sdk.stopwatch import fair_share
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, ROOT, write
from tests.support.machine import needs_program
from tests.support.table import BLACK_MUST_PASS, ONE_MOVE_TO_WIN, TEN_EMPTIES

RELEASED = ROOT / "tests" / "fixtures" / "format-1-course" / "kits.results" / "snapshots"
SLEEPER = """
    import time

    def find_best_move(turn):
        time.sleep(0.3)
        return turn.legal_moves[0]
"""


@given(st.lists(st.integers(0, 3000), max_size=40), st.booleans())
def test_the_bank_is_what_the_moves_have_left_of_it(times, carry_over):
    limits, bank_ms = Limits(move_time=1, bank=200, carry_over=carry_over), 200_000
    for ms in times:
        bank_ms = bank_ms_after(bank_ms, ms, limits)
    assert bank_ms == 200_000 - sum(ms - 1000 if carry_over else max(ms - 1000, 0) for ms in times)


def test_the_grace_leaves_no_debt():
    assert bank_ms_after(5, 1015, Limits(bank=1)) == 0


@given(st.integers(0, 1000), st.integers(1, 200))
def test_a_share_is_never_over_half_of_the_bank(plies, typical):
    assert 0 < fair_share(10, plies, typical) <= 5


def test_time_left_is_the_free_time_and_then_the_bank_is_drawn_on(table):
    move = """
        assert 0 < turn.time_left() <= 0.5 and turn.bank_left() == turn.opponent_bank == 20
        while turn.bank_left() > 19.8: pass
        assert turn.time_left() < -0.2
        return "c5"
    """
    record = table.play(table.bot(move), opening=ONE_MOVE_TO_WIN, move_time=0.5, bank=20)
    assert record.ending == "finished", record.detail
    assert record.moves[0].bank_ms == pytest.approx(20_500 - record.moves[0].ms) != 20_000


def test_carry_over_saves_time_and_a_pass_saves_none(table):
    record = table.play("sample", "random", opening=BLACK_MUST_PASS, move_time=30, carry_over=True)
    assert (record.moves[0].move, record.moves[0].bank_ms) == ("pass", 0)
    moves = record.moves_by("black")
    assert moves[-1].bank_ms == pytest.approx(sum(30_000 - move.ms for move in moves), abs=0.1)


def test_a_search_that_yields_uses_some_of_the_bank_and_never_all(table):
    bot = table.bot("while True: yield turn.legal_moves[0]")
    record = table.play(bot, opening=TEN_EMPTIES, move_time=0.001, bank=1)
    first, *_, last = record.moves_by("black")
    assert record.ending == "finished" and first.wall_ms > 100 and last.bank_ms > 0


@pytest.mark.thorough
def test_an_empty_bank_loses_and_is_explained_repeated_and_audited():
    write("ada.py", SLEEPER)
    write("bob.py", FIRST_MOVE)
    clock = ["--move-time", 0.1, "--bank", 0.5]
    (game,) = referee_json("play", "ada.py", "bob.py", *clock, "--out", "r", "--json")
    assert game["ending"] == "timeout" and "left in its bank" in game["detail"]
    assert 0 < game["moves"][0]["bank_ms"] < 310 and "Verified" in referee("verify", "r").stdout
    assert " bank " in referee("replay", "r", 1).stdout

    command = referee("explain", "r", 1).stdout.partition("position: referee ")[2].splitlines()[0]
    (again,) = referee_json(*shlex.split(command), "--json")
    assert (again["ending"], again["moves"]) == ("timeout", [])

    with closing(sqlite3.connect("r/results.sqlite")) as database, database:
        database.execute("UPDATE games SET record = json_set(record, '$.moves[0].bank_ms', 450)")
    assert "move 1 leaves 450 ms in the bank" in referee("verify", "r", status=1).stdout


def test_the_bank_is_part_of_the_rules():
    write("t.toml", 'entries = ["sample", "random"]\n[limits]\nbank = 300\nmove_time = 0.001')
    assert "0.001 s a move and a bank of 300 s" in referee("run", "t.toml", "--dry-run").stdout
    referee("run", "t.toml")
    assert "bank was 300.0, and is now 9" in referee("run", "t.toml", "--bank", 9, status=2).stderr


@pytest.mark.thorough
@pytest.mark.parametrize(
    "kit",
    [
        pytest.param(kit, marks=needs_program(tool))
        for kit, tool in {"java-": "javac", "c-": "cc", "javascript-": "node"}.items()
    ],
)
def test_a_released_kit_plays_under_a_bank(table, kit):
    (bot,) = RELEASED.glob(f"{kit}*")
    record = table.play(bot, opening=TEN_EMPTIES, move_time=0.001, bank=60, carry_over=True)
    assert record.ending == "finished", record.detail
