"""A game so far: a log of who did what, and the position that it leads to.

When a colour is to move twice in a row, the other has had to pass. That convention lives here
alone: `push` logs the pass, and a replay accepts it or does without it.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from referee.games.base import Game
from referee.games.rules import PASS, START
from referee.games.scene import CellId


class IllegalMoveError(ValueError):
    pass


class Action(NamedTuple):
    color: str
    move: str
    is_forced: bool = False  # a pass, for which nobody was asked


class History:
    def __init__(self, game: Game[Any], moves: Iterable[str] = (), start: str = "") -> None:
        """Replay the moves, from `start` if there is one. Forced passes may be left out."""
        self.game = game
        self.start = start
        self.position: Any = game.read_position(start) if start else game.initial()
        self.previous = self.position  # before the last move
        self.log: list[Action] = []
        self.moves: list[str] = []  # the log's, as they are sent and stored
        self.plies = game.plies_before(self.position) if start else 0  # passes are not counted
        self.is_over = game.is_over(self.position)
        self._legal: list[str] | None = None
        for _ in self.follow(moves):
            pass

    def follow(self, moves: Iterable[str]) -> Iterator[str]:
        """Play the moves, and give each just before it is made. Forced passes are not given."""
        may_pass = True
        for number, move in enumerate(moves, 1):
            if is_legal := self.allows(move):
                yield move
                self.push(move)
            elif not (move == PASS and may_pass and self.has_just_passed):
                raise IllegalMoveError(self._refusal(move, number))
            may_pass = is_legal

    def push(self, move: str) -> None:
        """Play a move from `legal`."""
        mover = self.color
        self.previous, self.position = self.position, self.game.play(self.position, move)
        self.is_over, self._legal = self.game.is_over(self.position), None
        self.plies += 1
        self._note(Action(mover, move))
        if not self.is_over and self.color == mover:
            self._note(Action(self.game.colors[1 - self.seat], PASS, is_forced=True))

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
    def has_just_passed(self) -> bool:
        return bool(self.log) and self.log[-1].is_forced

    @property
    def played(self) -> list[str]:
        """The moves that somebody chose."""
        return [action.move for action in self.log if not action.is_forced]

    @property
    def last_move(self) -> str | None:
        return next((action.move for action in reversed(self.log) if not action.is_forced), None)

    @property
    def last_written(self) -> str:
        """The last move as people write it; nothing before the first."""
        return self.game.notation(self.previous, self.last_move) if self.last_move else ""

    @property
    def last_cells(self) -> list[CellId]:
        return self.game.touches(self.previous, self.last_move) if self.last_move else []

    @property
    def move_number(self) -> int:
        """Of the next move, as this game's players count."""
        return self.plies // self.game.plies_a_move + 1

    def as_opening(self) -> tuple[str, ...]:
        """The moves, less a final pass: that one belongs to the game that follows."""
        return tuple(self.moves[:-1] if self.has_just_passed else self.moves)

    def to_wire(self) -> dict[str, Any]:
        state = self.game.to_wire(self.position)
        return state | {START: self.start} if self.start else state

    def _note(self, action: Action) -> None:
        self.log.append(action)
        self.moves.append(action.move)

    def _refusal(self, move: str, number: int) -> str:
        shares_numbers = self.game.plies_a_move > 1
        place = f"{self.color}'s move {self.move_number}" if shares_numbers else f"move {number}"
        choices = f"Legal there: {' '.join(self.legal)}."
        why = choices if self.legal else "The game is over by then."
        return f"{place}, {move[:20]!r}, is not legal. {why}"
