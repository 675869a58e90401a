"""A game so far: its moves, forced passes included, and the position that they lead to."""

from collections.abc import Iterable
from typing import Any

from referee.games.base import PASS, Game


class IllegalMoveError(ValueError):
    pass


class History:
    def __init__(self, game: Game[Any], moves: Iterable[str] = ()) -> None:
        """Replay the moves. Forced passes may be written or left out."""
        self.game = game
        self.position = game.initial()
        self.legal = game.legal(self.position)
        self.moves: list[str] = []
        self.move_number = 1  # of the next move; passes are not counted
        previous = None
        for number, move in enumerate(moves, 1):
            if move in self.legal:
                self.push(move)
            elif move != PASS or previous == PASS or self.moves[-1:] != [PASS]:
                choices = f"Legal there: {' '.join(self.legal)}."
                raise IllegalMoveError(
                    f"move {number}, {move[:20]!r}, is not legal. "
                    + (choices if self.legal else "The game is over by then.")
                )
            previous = move

    @property
    def color(self) -> str:
        return self.game.color_to_move(self.position)

    @property
    def is_over(self) -> bool:
        return not self.legal

    @property
    def last_move(self) -> str | None:
        return next((move for move in reversed(self.moves) if move != PASS), None)

    def as_opening(self) -> tuple[str, ...]:
        """The moves, less a final pass: that one belongs to the game that follows."""
        return tuple(self.moves[:-1] if self.moves[-1:] == [PASS] else self.moves)

    def push(self, move: str) -> None:
        """Play a move from `legal`."""
        mover = self.color
        self.position = self.game.play(self.position, move)
        self.legal = self.game.legal(self.position)
        self.moves.append(move)
        self.move_number += 1
        if self.legal and self.color == mover:
            self.moves.append(PASS)
