"""A chess position that never changes, and knows whether the game is over."""

from collections.abc import Hashable
from typing import NamedTuple

import chess

from referee.games.base import Outcome

MOST_MOVES = 200  # of each colour; the fifty-move rule alone allows nearly 6,000


class Position(NamedTuple):
    board: chess.Board  # nobody pushes a move on it
    seen: tuple[Hashable, ...]  # since the last capture or pawn move, this position included
    legal: list[str]
    outcome: Outcome | None

    @classmethod
    def of(cls, board: chess.Board, earlier: tuple[Hashable, ...] = ()) -> "Position":
        seen = (*earlier, _identity(board))
        legal = sorted(move.uci() for move in board.legal_moves)
        outcome = _draw_by_rule(board, seen) if legal else _no_move_left(board)
        return cls(board, seen, [] if outcome else legal, outcome)

    def play(self, move: str) -> "Position":
        board = self.board.copy(stack=False)
        board.push(chess.Move.from_uci(move))
        return self.of(board, self.seen if board.halfmove_clock else ())


def _identity(board: chess.Board) -> Hashable:
    """What the rule of repetition compares. En passant counts only where it is legal."""
    men = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    rights = (board.clean_castling_rights(), board.has_legal_en_passant() and board.ep_square)
    return men, board.occupied_co[chess.WHITE], board.turn, rights


def _no_move_left(board: chess.Board) -> Outcome:
    if board.is_check():
        return Outcome(chess.COLOR_NAMES[not board.turn], None, "by checkmate")
    return Outcome(None, None, "by stalemate")


def _draw_by_rule(board: chess.Board, seen: tuple[Hashable, ...]) -> Outcome | None:
    """A bot cannot claim a draw, so the referee does, as soon as one is on the board."""
    rules = (
        (board.is_insufficient_material(), "by insufficient material"),
        (seen.count(seen[-1]) >= 3, "by repetition"),
        (board.halfmove_clock >= 100, "by the fifty-move rule"),
        (board.fullmove_number > MOST_MOVES, f"at the limit of {MOST_MOVES} moves"),
    )
    return next((Outcome(None, None, reason) for applies, reason in rules if applies), None)
