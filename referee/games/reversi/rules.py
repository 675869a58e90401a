"""Reversi behind the `Game` interface."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from operator import index
from pathlib import Path
from typing import Any

from referee.games.base import Game
from referee.games.drawing import Grid
from referee.games.reversi.diagram import read_diagram, write_diagram
from referee.games.reversi.ggf import ggf_line
from referee.games.reversi.position import BLACK, COORDINATES, EMPTY, NAMES, WHITE, Move, Position
from referee.games.rules import PASS, Outcome, TurnView
from referee.games.transcript import Transcript

_PLAYERS = {"black": BLACK, "white": WHITE}
_COLORS = (None, "black", "white")
_NAME_OF = dict(zip(COORDINATES, NAMES, strict=True))
_SQUARE_OF = dict(zip(NAMES, COORDINATES, strict=True))
_OFF_BOARD = re.compile(r"\((-?\d{1,9}), (-?\d{1,9})\)")


class Reversi(Game[Position]):
    name = "reversi"
    title = "Reversi"
    colors = ("black", "white")
    score_unit = "discs"
    forfeit_score = 64
    typical_plies = 60
    look = "discs"
    move_form = "as ints: row then column, counted from 0"
    move_separator = ""
    position_form = "64 squares from a1, row by row, each X, O or -, and then X or O to move"
    file_format = "ggf"
    book = Path(__file__).with_name("openings.txt")
    drills = Path(__file__).with_name("drills.txt")
    bots_folder: Path | None = Path()
    starters = Path(__file__).parents[2] / "kits"
    bridges = ("lines", "gtp", "nboard")
    compilers = {"champion": "numba"}
    judge = "champion"

    def initial(self) -> Position:
        return Position.initial()

    def color_to_move(self, position: Position) -> str:
        return self.colors[position.to_move - 1]

    def legal(self, position: Position) -> list[str]:
        return position.legal_names

    def is_over(self, position: Position) -> bool:
        return position.is_over

    def read_position(self, text: str) -> Position | None:
        return read_diagram(text)

    def write_position(self, position: Position) -> str:
        return write_diagram(position)

    def plies_before(self, position: Position) -> int:
        return 60 - position.count(EMPTY)

    def play(self, position: Position, move: str) -> Position:
        return position.play(move)

    def outcome(self, position: Position) -> Outcome:
        """Empty squares go to the winner."""
        black, white = position.count(BLACK), position.count(WHITE)
        if black > white:
            return Outcome("black", {"black": 64 - white, "white": white})
        if white > black:
            return Outcome("white", {"black": black, "white": 64 - black})
        return Outcome(None, {"black": 32, "white": 32})

    def tally(self, position: Position) -> dict[str, int]:
        return {color: position.count(player) for color, player in _PLAYERS.items()}

    def split(self, text: str) -> list[str]:
        words = re.findall(r"pass|pa|[a-z]\d|[^\s,;\"'-]+", text.lower())
        return [PASS if word == "pa" else word for word in words]

    def write_game(self, transcript: Transcript) -> str:
        return ggf_line(transcript)

    def square(self, move: str) -> Move | None:
        return _SQUARE_OF.get(move)

    def grid(self, position: Position) -> Grid:
        return [[_COLORS[disc] for disc in row] for row in position.board]

    def to_wire(self, position: Position) -> dict[str, Any]:
        return {"board": position.board}

    def from_wire(
        self, state: Mapping[str, Any], legal: Sequence[str], moves: Sequence[str], color: str
    ) -> TurnView:
        me, board = _PLAYERS[color], state["board"]
        make_position = partial(Position.from_board, board, me)
        own_board = [*map(list.copy, board)]
        return TurnView(make_position, own_board, [*map(_SQUARE_OF.__getitem__, legal)], me, 3 - me)

    def move_text(self, answer: Any) -> str | None:
        try:
            row, col = answer
            move = index(row), index(col)
        except (TypeError, ValueError):
            return None
        return _NAME_OF.get(move) or str(move)

    def explain_illegal(self, position: Position, move: str) -> str:
        if move == PASS:
            return "A bot is asked only when it has a legal move, so it never passes."
        if move in _SQUARE_OF:
            row, col = _SQUARE_OF[move]
            taken = position.board[row][col] != EMPTY
            return f"That is ({row}, {col}), which {'is taken' if taken else 'flips nothing'}."
        if _OFF_BOARD.fullmatch(move):
            return "That is off the board."
        return "That is not a square: squares are a1 to h8."

    def misreadings(self, move: str) -> dict[str, str]:
        if found := _OFF_BOARD.fullmatch(move):
            row, col = int(found[1]), int(found[2])
        elif move in _SQUARE_OF:
            row, col = _SQUARE_OF[move]
        else:
            return {}
        meant = {
            "With row and column swapped": (col, row),
            "If the bot counts from 1 instead of 0": (row - 1, col - 1),
            "With row and column swapped and counted from 1": (col - 1, row - 1),
        }
        return {habit: _NAME_OF[square] for habit, square in meant.items() if square in _NAME_OF}

    def explain_score(self, score: Mapping[str, int], plies: int) -> str:
        empty, (low, high) = 60 - plies, sorted(score.values())
        if not empty:
            return ""
        squares = "empty square" if empty == 1 else f"{empty} empty squares"
        if low == high:
            discs = low - empty // 2
            return f"The board shows {discs}-{discs}, and the two sides share the {squares}."
        return (
            f"The board shows {high - empty}-{low}, and the winner also gets the {squares}: "
            f"{high - empty} + {empty} = {high}."
        )
