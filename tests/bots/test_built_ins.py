import sys
from math import inf

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.games import History
from tests.support.files import ROOT
from tests.support.strategies import REVERSI, exact_margin, positions
from tests.support.table import TEN_EMPTIES

sys.path.insert(0, str(ROOT / "bots" / "reference"))
from evaluation import WIN
from search import Search


@settings(max_examples=60)
@given(positions() | positions(least=50), st.integers(1, 3))
def test_alpha_beta_has_the_value_of_minimax(position, depth):
    assume(not position.is_over)
    pruned, plain = Search(position.to_move), Search(position.to_move, pruning=False)
    for shallower in range(1, depth):  # so that it orders moves by what it remembers
        pruned.best_move(position, shallower)
    move, value = pruned.best_move(position, depth)
    assert value == plain.minimax(position, depth)
    assert value == plain.minimax(position.play(move), depth - 1)
    assert value == Search(position.to_move).alpha_beta(position, depth, -inf, inf)


@settings(max_examples=40)
@given(positions(least=53, most=58))
def test_reference_is_exact_near_the_end(position):
    assume(not position.is_over)
    _, value = Search(position.to_move).best_move(position, position.count(0))
    margin = exact_margin(position, position.to_move)
    assert value == margin + WIN * ((margin > 0) - (margin < 0))


def test_depth_and_search_options(table):
    record = table.play("reference:depth=3", "reference:depth=3,search=minimax", opening="f5d6")
    assert {move.info["depth"] for move in record.moves[:20]} == {3}
    swapped = table.play("reference:depth=3,search=minimax", "sample", opening="f5d6")
    assert record.moves[0].info["score"] == swapped.moves[0].info["score"]
    assert record.moves[0].info["nodes"] < swapped.moves[0].info["nodes"]


def test_reference_stops_deepening_at_the_end_of_the_game(table):
    record = table.play("reference", "reference", opening=TEN_EMPTIES)
    first = next(move for move in record.moves if move.info)
    assert (record.ending, first.info["depth"]) == ("finished", 10)


def test_sample_takes_the_most_discs(table):
    record = table.play("sample", "random")
    history = History(REVERSI)
    for move in (move for move in record.moves if move.move != "pass"):
        counts = {m: history.position.play(m).count(1) for m in history.legal}
        assert move.color == "white" or counts[move.move] == max(counts.values())
        history.push(move.move)


@pytest.mark.parametrize("bot", ["sample", "random"])
def test_the_seed_fixes_a_random_bots_game(table, bot):
    games = [table.play(bot, bot, seed=seed).all_moves for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
