import json
import random
import sys
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.arena.build import is_built, kept_build
from referee.entries.make_entries import built_in_entry
from referee.games import History
from referee.games.reversi.bitboard import FULL, flip_mask, legal_mask, squares
from referee.games.reversi.position import NAMES
from tests.support.commands import referee, referee_json
from tests.support.files import FIRST_MOVE, ROOT, outside_data, write
from tests.support.strategies import REVERSI, exact_margin, positions
from tests.support.table import TEN_EMPTIES

sys.path.append(str(ROOT / "bots" / "champion"))
import levels
import patterns
from engine import Engine
from state import DISC
from thinking import think

# Black can win from here, but not by its first legal move.
CLOSE_ENDING = (
    "f5f6e6f4g7c6g3d7c4b3b4f7f8g5e7h7h6h5a2d3h4b5h8a4d6g6c5e8b7a8a3f3e3g8c3d2e2b6c2a1"
    "b8g2f2b2e1g4h1d1c7h2h3a7"
)
BOARDS = st.integers(0, FULL)


@pytest.fixture(autouse=True)
def shared_cache(own_folders, monkeypatch, run_folder):
    """So that it is compiled once for all of these tests."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(run_folder / "cache"))


@pytest.fixture
def engine(shared_cache):
    code = kept_build(built_in_entry(REVERSI, "champion").digest) / "engine.o"
    if not is_built(code.parent):
        referee("play", "champion:level=1", "random", "--opening", TEN_EMPTIES)
    return Engine(code)


def sides(position):
    return position.discs(position.to_move), position.discs(3 - position.to_move)


def minimax(engine, own, other, depth):
    if depth == 0 or not (legal_mask(own, other) or legal_mask(other, own)):
        return engine.evaluate(own, other)
    children = [engine.play(own, other, square) for square in squares(legal_mask(own, other))]
    if not children:
        return -minimax(engine, other, own, depth)
    return max(-minimax(engine, *child, depth - 1) for child in children)


@settings(max_examples=400)
@given(positions().map(sides) | st.tuples(BOARDS, BOARDS).map(lambda b: (b[0] & ~b[1], b[1])))
def test_its_moves_are_the_referees(engine, position):
    own, other = position
    assert engine.legal_moves(own, other) == legal_mask(own, other)
    for square in squares(FULL ^ own ^ other):
        assert engine.flips(own, other, square) == flip_mask(own, other, square)


@settings(max_examples=60)
@given(positions(least=52, most=59))
def test_it_solves_endings_as_minimax_does(engine, position):
    assume(not position.is_over)
    found = think(engine, *sides(position))
    assert found.is_exact and found.discs == exact_margin(position, position.to_move)
    assert found.discs == exact_margin(position.play(NAMES[found.square]), position.to_move)


def test_a_lost_cause_is_solved_whatever_the_table_holds(engine):
    own, other = 38280743131029568, 18408251395939458879
    assert think(engine, own, other).discs == -64
    for square in engine.squares(own, other):
        child = engine.play(own, other, square)
        assert not engine.legal_moves(*child) or think(engine, *child).discs == 64
    for low in range(-65 * DISC, -63 * DISC):
        assert engine.search(own, other, 60, window=(low, low + 2)) >= -64 * DISC


@settings(max_examples=12)
@given(positions(most=48))
def test_without_probcut_the_search_has_the_value_of_minimax(engine, position):
    assume(not position.is_over)
    engine.forget()
    assert engine.search(*sides(position), 4) == minimax(engine, *sides(position), 4)


@given(positions())
def test_the_evaluation_is_the_same_in_every_mirror(engine, position):
    def mirrored(discs, image):
        return sum(1 << image(*divmod(square, 8)) for square in squares(discs))

    for image in (lambda row, col: 8 * col + row, lambda row, col: 8 * row + 7 - col):
        own, other = (mirrored(discs, image) for discs in sides(position))
        assert engine.evaluate(own, other) == engine.evaluate(*sides(position))
    assert len(patterns.STARTS) == 46 and abs(engine.evaluate(*sides(position))) <= 64 * DISC


@pytest.mark.outside_data
def test_it_solves_the_ffo_positions_of_up_to_20_empty_squares(engine):
    rows = [row for row in outside_data("ffo.tsv") if int(row[3]) <= 20]
    for _, board, mover, _, score, best_moves in rows:
        own = sum(1 << n for n in range(64) if board[n] == mover)
        other = sum(1 << n for n in range(64) if board[n] not in (mover, "-"))
        found = think(engine, own, other)
        assert found.discs == int(score) and NAMES[found.square] in best_moves
    assert len(rows) > 20


@pytest.mark.parametrize("looks", [0, 1, 7])
def test_whenever_time_runs_out_it_has_a_legal_move(engine, looks):
    position = History(REVERSI, ["f5", "d6", "c3", "d3", "c4"]).position
    clock = iter([1] * looks)
    found = think(engine, *sides(position), time_left=lambda: next(clock, 0))
    assert NAMES[found.square] in position.legal_names and not found.is_exact


def test_a_higher_level_wins(engine):
    random.seed(1)
    wins = 0
    for stronger in (1, 2) * 5:
        position = REVERSI.initial()
        while not position.is_over:
            level = 6 if position.to_move == stronger else 2
            found = levels.choose(engine, *sides(position), level, lambda: 1)
            position = position.play(NAMES[found.square])
        wins += position.count(stronger) > position.count(3 - stronger)
    assert wins >= 9


def test_it_plays_in_the_sandbox_and_is_not_compiled_again(engine):
    played = referee("play", "champion:level=8", "reference:depth=3", "--games", 2, "--json")
    assert "Compiling" not in played.stderr
    for game in json.loads(played.stdout):
        assert game["ending"] == "finished" and game[game["winner"]] == "champion"
        assert game["usage"][game["winner"]]["memory_mb"] < 400
    (game,) = referee_json("play", "champion:level=11", "random", "--json")
    assert "from 1 to 10" in game["detail"]


def test_analysis_finds_the_move_that_lost(engine):
    opening = CLOSE_ENDING
    write("first.py", FIRST_MOVE)
    referee("play", "first.py", "champion", "--opening", opening, "--out", "out", "--move-time", 30)
    analysis = referee_json("analyse", "out", 1, "--json")

    history = History(REVERSI, REVERSI.split(opening))
    for move in analysis["moves"]:
        position = history.position
        history.push(move["move"])
        assert move["exact"] and move["value"] == exact_margin(history.position, position.to_move)
        assert move["best_value"] == exact_margin(position, position.to_move)
        assert move["best_value"] == exact_margin(position.play(move["best"]), position.to_move)
    (losing,) = (move for move in analysis["moves"] if move["number"] == analysis["losing_move"])
    assert losing["color"] == "black" and losing["best_value"] >= 0 > losing["value"]

    sentence = f"first lost the game at move {losing['number']}"
    assert f"{losing['best']}  ← lost the game" in referee("analyse", "out", 1).stdout
    assert sentence in referee("replay", "out", 1).stdout
    referee("export", "out", "--to", "html", "--out", "site")
    assert sentence in Path("site/games/0.js").read_text()


def test_without_numba_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("referee.errors.find_spec", lambda module: None)
    assert "pip install '.[champion]'" in referee("play", "champion", "sample", status=2).stderr
