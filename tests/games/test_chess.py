import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.errors import InputError
from referee.games import History, find_game
from referee.games.chess.position import Position
from referee.games.openings import parse_opening

CHESS = find_game("chess")
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def after(text):
    return History(CHESS, CHESS.split(text))


def from_fen(fen, *moves):
    position = Position.of(chess.Board(fen))
    for move in moves:
        assert move in position.legal
        position = position.play(move)
    return position


def on(history, name):
    return CHESS.grid(history.position)[CHESS.ranks.index(name[1])][CHESS.files.index(name[0])]


def test_castling_en_passant_and_promotion():
    castled = after("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O")
    assert (castled.last_move, on(castled, "f1"), on(castled, "h1")) == ("e1g1", "white rook", None)
    passed = after("e4 a6 e5 d5 exd6")
    assert on(passed, "d5") is None and CHESS.tally(passed.position) == {"white": 39, "black": 38}
    assert "e5d6" not in after("e4 a6 e5 d5 a3 h6").legal
    assert on(after("a4 b5 axb5 a6 bxa6 Bb7 axb7 h6 bxa8=N"), "a8") == "white knight"


@pytest.mark.parametrize(
    ("fen", "move", "winner", "reason"),
    [
        ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "a1a8", "white", "by checkmate"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1a8", "white", "by checkmate"),
        ("r7/8/8/8/8/6k1/8/7K b - - 0 200", "a8a1", "black", "by checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "f1f7", None, "by stalemate"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "a1a2", None, "by the fifty-move rule"),
        ("7k/8/6K1/8/8/8/1r6/B7 w - - 0 1", "a1b2", None, "by insufficient material"),
        ("r7/8/8/8/8/6k1/8/7K b - - 0 200", "a8a7", None, "at the limit of 200 moves"),
    ],
)
def test_each_way_to_end(fen, move, winner, reason):
    position = from_fen(fen, move)
    assert CHESS.outcome(position) == (winner, None, reason) and not CHESS.legal(position)


def test_the_third_time_that_a_position_stands_is_a_draw():
    assert CHESS.outcome(after(2 * SHUFFLE).position).reason == "by repetition"
    # The first time, the kings could still castle, so that was another position.
    assert not after("e4 e5 " + 2 * "Ke2 Ke7 Ke1 Ke8 ").is_over


@settings(max_examples=15)
@given(st.randoms(use_true_random=True), st.sampled_from([2, 99]))
def test_a_game_ends_just_when_the_library_says_and_reads_back_from_its_notation(dice, choice):
    history, board, written = History(CHESS), chess.Board(), []
    while not history.is_over:
        before, fen = history.position, board.fen()
        history.push(dice.choice(history.legal[:choice]))
        board.push_uci(history.last_move)
        written.append(history.last_written)
        assert before.board.fen() == fen
        is_drawn = board.is_repetition(3) or board.is_fifty_moves() or board.ply() == 400
        assert history.is_over == (board.is_game_over() or is_drawn)
    assert CHESS.split(" ".join(written)) == history.moves


@pytest.mark.parametrize(
    "text",
    [
        "e2e4 e7e5 g1f3",
        "1. e4 e5 2. Nf3",
        "1.e4 1...e5 2.Nf3!? *",
        "E2E4, E7E5, G1F3",
        "e4 {best by test} e5 nf3 1-0",
        "e2-e4\N{NO-BREAK SPACE}e7-e5 ♘g1-f3",
    ],
)
def test_an_opening_as_people_write_it(text):
    assert CHESS.split(text) == ["e2e4", "e7e5", "g1f3"]


def test_a_small_b_is_a_pawn_and_a_large_one_a_bishop():
    position = after("d4 Nf6 Bd2 Nd5 a3 Nc3").position
    assert [CHESS.read_move(position, text) for text in ("bxc3", "Bxc3")] == ["b2c3", "d2c3"]


@given(st.text("abehKNOx=-0148+. {}@") | st.text())
def test_any_text_is_an_opening_or_a_message_that_names_the_move(text):
    try:
        parse_opening(CHESS, text, "here")
    except InputError as error:
        assert "'s move " in str(error)
    assert CHESS.explain_illegal(CHESS.initial(), text)


@pytest.mark.parametrize(
    ("moves", "move", "words"),
    [
        ("", "nf3", "in which that is g1f3"),
        ("", "e3e4", "no piece on e3"),
        ("", "e7e5", "pawn on e7 is the opponent's"),
        ("", "e2e5", "cannot move to e5"),
        ("", "e2e4q", "Only a pawn that reaches"),
        ("", "(6, 4)", "not a move in UCI notation"),
        ("e4 e5 f4 Qh4+", "a2a3", "leaves its king in check"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "e1h1", "that is e1g1"),
        ("a4 b5 axb5 a6 bxa6 Bb7 axb7 h6", "b7a8", "like b7a8q"),
    ],
)
def test_an_illegal_move_is_explained(moves, move, words):
    assert words in CHESS.explain_illegal(after(moves).position, move)
