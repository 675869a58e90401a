"""A game so far: its moves, forced passes included, and the position that they lead to."""

from collections.abc import Iterable
from typing import Any

from referee.games.base import PASS, START, Game, MoveSquares


class IllegalMoveError(ValueError):
    pass


class History:
    def __init__(self, game: Game[Any], moves: Iterable[str] = (), start: str = "") -> None:
        """Replay the moves, from `start` if there is one. Forced passes may be left out."""
        self.game = game
        self.start = start
        self.position: Any = game.read_position(start) if start else game.initial()
        self.moves: list[str] = []
        self.plies = game.plies_before(self.position) if start else 0  # passes are not counted
        self.is_over = game.is_over(self.position)
        self._legal: list[str] | None = None
        self._previous = self.position
        previous = None
        for number, move in enumerate(moves, 1):
            if self.allows(move):
                self.push(move)
            elif move != PASS or previous == PASS or self.moves[-1:] != [PASS]:
                choices = f"Legal there: {' '.join(self.legal)}."
                place = f"move {number}"
                if game.plies_a_move > 1:
                    place = f"{self.color}'s move {self.move_number}"
                raise IllegalMoveError(
                    f"{place}, {move[:20]!r}, is not legal. "
                    + (choices if self.legal else "The game is over by then.")
                )
            previous = move

    @property
    def color(self) -> str:
        return self.game.color_to_move(self.position)

    @property
    def seat(self) -> int:
        """Of the colour to move: 0 for the one that moves first."""
        return self.game.colors.index(self.color)

    @property
    def legal(self) -> list[str]:
        if self._legal is None:
            self._legal = self.game.legal(self.position)
        return self._legal

    def allows(self, move: str) -> bool:
        return move in self._legal if self._legal else self.game.is_legal(self.position, move)

    @property
    def last_move(self) -> str | None:
        return next((move for move in reversed(self.moves) if move != PASS), None)

    @property
    def last_written(self) -> str:
        """The last move as people write it; nothing before the first."""
        return self.game.notation(self._previous, self.last_move) if self.last_move else ""

    @property
    def last_squares(self) -> MoveSquares:
        if not (move := self.last_move):
            return None, None
        return self.game.origin(move), self.game.landing(self._previous, move)

    @property
    def move_number(self) -> int:
        """Of the next move, as this game's players count."""
        return self.plies // self.game.plies_a_move + 1

    def as_opening(self) -> tuple[str, ...]:
        """The moves, less a final pass: that one belongs to the game that follows."""
        return tuple(self.moves[:-1] if self.moves[-1:] == [PASS] else self.moves)

    def to_wire(self) -> dict[str, Any]:
        state = self.game.to_wire(self.position)
        return state | {START: self.start} if self.start else state

    def push(self, move: str) -> None:
        """Play a move from `legal`."""
        mover = self.color
        self._previous = self.position
        self.position = self.game.play(self.position, move)
        self.is_over, self._legal = self.game.is_over(self.position), None
        self.moves.append(move)
        self.plies += 1
        if not self.is_over and self.color == mover:
            self.moves.append(PASS)
