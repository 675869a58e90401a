import chess
import pytest

from referee.games import History, find_game

CHESS = find_game("chess")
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


@pytest.mark.parametrize("kind", sorted({*KINDS, *dict(DRILLS)}))
def test_each_drill_is_what_it_says_for_each_colour(kind):
    histories = [History(CHESS, CHESS.split(line)) for its_kind, line in DRILLS if its_kind == kind]
    assert [history.color for history in histories] == ["white", "black"]
    for history in histories:
        assert not history.is_over
        assert KINDS[kind](history.position.board, [*map(chess.Move.from_uci, history.legal)])
