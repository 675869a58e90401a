import random
import runpy
import sys
from functools import cache
from itertools import accumulate
from types import SimpleNamespace
from unittest.mock import patch

import chess
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from referee.entries.books import read_book
from referee.games import History, find_game
from referee.sdk.follower import Follower
from referee.sdk.stopwatch import Stopwatch
from referee.sdk.turn import Turn
from tests.support.commands import referee_json
from tests.support.files import ROOT
from tests.support.table import AMPLE_TIME

CHESS = find_game("chess")
STARTER = CHESS.starters / "python"
BUSY = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
DRILLS = [line.split(": ") for line in CHESS.drills.read_text().splitlines()[1:]]
KINDS = {
    "in check": lambda board, moves: board.is_check() and len(moves) > 1,
    "one legal move": lambda board, moves: len(moves) == 1,
    "must promote": lambda board, moves: all(move.promotion for move in moves),
    "must take en passant": lambda board, moves: all(map(board.is_en_passant, moves)),
    "may castle": lambda board, moves: sum(map(board.is_castling, moves)) == 2,
    "many legal moves": lambda board, moves: len(moves) >= 65,
    "a bare endgame": lambda board, moves: len(board.piece_map()) == 3,
}


@cache
def load(bot):
    """Apart from Reversi's bots, whose modules have the same names."""
    folder = bot if bot == STARTER else ROOT / "bots" / "chess" / bot
    with patch.dict(sys.modules), patch.object(sys, "path", [str(folder), *sys.path]):
        for helper in folder.glob("*.py"):
            sys.modules.pop(helper.stem, None)
        return runpy.run_path(str(folder / "bot.py"))


def start(bot, board, **options):
    """What the bot's function gives, and the figures that it reports as it goes."""
    view = (board.copy, board.copy(), list(board.legal_moves), board.turn, not board.turn)
    info, clock = {}, Stopwatch(1000 * AMPLE_TIME)
    follower = Follower(SimpleNamespace(is_hidden=False, from_wire=lambda *_: view), "")
    turn = Turn(follower, {}, [], options, start="", stopwatch=clock, opponent_bank=0, info=info)
    return load(bot)["find_best_move"](turn), info


def ask(bot, board, **options):
    answer, info = start(bot, board, **options)
    return answer if isinstance(answer, chess.Move) else list(answer)[-1], info


def after(moves):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    return board


def is_over(board):
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


@st.composite
def boards(draw, plies):
    board, dice = chess.Board(), random.Random(draw(st.integers(0, 10**6)))
    for _ in range(draw(plies)):
        board.push(dice.choice(sorted(board.legal_moves, key=str)))
        assume(not is_over(board))
    return board


@pytest.mark.parametrize(
    ("fen", "perft"), [(chess.STARTING_FEN, [20, 400, 8902]), (BUSY, [48, 2039])]
)
def test_negamax_visits_every_position_at_each_depth(fen, perft):
    search, info = start("negamax", chess.Board(fen), depth=len(perft))
    nodes_by_depth = accumulate(perft)
    assert [info["nodes"] for _ in search] == list(accumulate(nodes_by_depth))


@pytest.mark.parametrize(("piece", "value"), {"P": 1, "N": 3, "B": 3.25, "R": 5, "Q": 9}.items())
def test_negamax_counts_material_to_depth_4(piece, value):
    board = chess.Board(f"6k1/8/8/8/8/8/1{piece}6/K7 w - - 0 1")
    assert ask("negamax", board.mirror(), depth=1)[1]["score"] == value
    board.turn = chess.BLACK
    _, info = ask("negamax", board)
    assert (info["depth"], info["score"]) == (4, -value)


def test_only_reference_sees_past_its_depth_to_the_recapture():
    board = chess.Board("6k1/8/4p3/3p4/8/8/8/3Q2K1 w - - 0 1")
    assert ask("negamax", board, depth=1)[0].uci() == "d1d5"
    assert ask("reference", board, depth=1)[0].uci() != "d1d5"


@pytest.mark.parametrize("bot", ["negamax", "reference"])
def test_stalemate_is_worth_nothing(bot):
    # White is two pawns down, and Kc7 leaves Black with no move.
    move, info = ask(bot, chess.Board("k7/p7/P2K4/7p/7p/7p/7P/8 w - - 0 1"), depth=2)
    assert (move.uci(), info["score"]) == ("d6c7", 0)


@pytest.mark.parametrize(("bot", "depth"), [("negamax", 4), ("reference", 3)])
@pytest.mark.parametrize(
    ("fen", "mate"),
    [("k7/8/1K6/8/8/8/8/7R w - - 0 1", "h1h8"), ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6")],
    ids=["in one", "in two"],
)
def test_the_quickest_mate_is_found(bot, depth, fen, mate):
    move, info = ask(bot, chess.Board(fen), depth=depth)
    assert move.uci() == mate
    assert info["score"] > 900


@pytest.mark.thorough
@settings(max_examples=8)
@given(
    st.tuples(boards(st.integers(0, 60)), st.just(2))
    | st.tuples(boards(st.integers(250, 300)), st.just(3))
)
def test_alpha_beta_has_the_value_of_minimax(question):
    board, depth = question
    _, pruned = ask("reference", board, depth=depth)
    _, plain = ask("reference", board, depth=depth, search="minimax")
    assert pruned["score"] == plain["score"]
    assert pruned["nodes"] <= plain["nodes"]


def test_minimax_visits_every_position_and_alpha_beta_few():
    _, pruned = ask("reference", chess.Board(), depth=3)
    _, plain = ask("reference", chess.Board(), depth=3, search="minimax")
    assert pruned["score"] == plain["score"]
    assert 5 * pruned["nodes"] < 8902 < plain["nodes"]


@settings(max_examples=10)
@given(boards(st.integers(0, 120)))
def test_reference_treats_the_colours_alike(board):
    board.clear_stack()
    values = [ask("reference", side, depth=1)[1]["score"] for side in (board, board.mirror())]
    assert values[0] == values[1]


def test_reference_has_a_move_before_it_searches():
    search, info = start("reference", board := chess.Board(BUSY))
    assert next(search) in board.legal_moves
    assert info == {"depth": 0}


@pytest.mark.parametrize(("piece", "depth"), [("Q", 3), ("R", 4)])
def test_reference_mates_a_bare_king(piece, depth):
    board = chess.Board(f"8/8/8/4k3/8/8/8/K{piece}6 w - - 0 1")
    while not is_over(board):
        board.push(ask("reference", board, depth=depth if board.turn else 2)[0])
    assert board.is_checkmate()


def test_reference_avoids_a_repetition_when_ahead_and_seeks_one_when_behind():
    board = chess.Board("6k1/8/8/8/8/8/8/KR6 w - - 0 1")
    favourite, _ = ask("reference", board, depth=2)
    board.push(favourite)
    board.push(reply := next(iter(board.legal_moves)))
    board.push(chess.Move(favourite.to_square, favourite.from_square))
    back, info = ask("reference", board, depth=2)
    assert (back, info["score"]) == (chess.Move(reply.to_square, reply.from_square), 0)
    board.push(back)
    move, info = ask("reference", board, depth=2)
    assert move != favourite
    assert info["score"] > 4


@pytest.mark.parametrize(
    ("bot", "options", "message"),
    [
        ("reference", {"deep": 3}, "the options are depth and search, not deep"),
        ("reference", {"search": "best"}, "alphabeta or minimax, not 'best'"),
        ("reference", {"depth": 0}, "from 1 up, not 0"),
        ("negamax", {"search": "minimax"}, "the only option is depth, not search"),
        ("negamax", {"depth": 2.5}, "from 1 up, not 2.5"),
    ],
)
def test_a_bad_option_is_named(bot, options, message):
    with pytest.raises(ValueError, match=message):
        ask(bot, chess.Board(), **options)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("bot", "opponent", "depth"),
    [("reference:depth=2", "negamax:depth=2", 2), (STARTER, "sample", 1), ("sample", "random", 1)],
    ids=["reference", "starter", "sample"],
)
def test_whole_games_through_the_referee(bot, opponent, depth):
    flags = ("--game", "chess", "--seed", 1, "--move-time", AMPLE_TIME, "--json")
    (game,) = referee_json("play", bot, opponent, *flags)
    assert (game["ending"], game["winner"]) == ("finished", "white")
    assert {move["info"]["depth"] for move in game["moves"] if move["info"]} == {depth}


def test_the_book_is_legal_and_no_two_lines_meet():
    text = CHESS.book.read_text()
    book = [opening for _, opening in read_book(CHESS, CHESS.book)]
    assert len(book) == len(text.splitlines()) - 1 >= 300
    assert {len(opening) for opening in book} == {6, 7, 8}
    assert len({after(" ".join(opening)).epd() for opening in book}) == len(book)


@pytest.mark.parametrize("kind", sorted({*KINDS, *dict(DRILLS)}))
def test_each_drill_is_what_it_says_for_each_colour(kind):
    histories = [History(CHESS, CHESS.split(line)) for its_kind, line in DRILLS if its_kind == kind]
    assert [history.color for history in histories] == ["white", "black"]
    for history in histories:
        assert not history.is_over
        assert KINDS[kind](history.position.board, [*map(chess.Move.from_uci, history.legal)])


@pytest.mark.parametrize("bot", [pytest.param(STARTER, id="starter"), "negamax", "reference"])
def test_every_drill_gets_a_legal_move(bot):
    for _, line in DRILLS:
        board = after(line)
        assert ask(bot, board, depth=1)[0] in board.legal_moves
