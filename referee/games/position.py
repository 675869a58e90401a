"""What a Python bot looks ahead with, in any game that has no position type of its own."""

from collections.abc import Mapping
from typing import Any

from referee.games.rules import CHANCE, Outcome, Rules


class Position:
    """It never changes: `play` gives a new one. `state` is the game's own value."""

    __slots__ = ("_legal", "game", "state")

    def __init__(self, game: Rules[Any], state: Any) -> None:
        self.game = game
        self.state = state
        self._legal: dict[str, None] | None = None

    @property
    def to_move(self) -> str:
        """A colour, or "chance"."""
        return self.game.color_to_move(self.state)

    @property
    def legal_moves(self) -> list[str]:
        """Where chance is to move, the events that the game lists."""
        return list(self._moves())

    @property
    def chances(self) -> Mapping[str, float]:
        """The probability of each event. Nothing, unless chance is to move."""
        weights = self.game.chances(self.state) if self.to_move == CHANCE else {}
        total = sum(weights.values())
        return {event: weight / total for event, weight in weights.items()}

    @property
    def is_over(self) -> bool:
        return self.to_move != CHANCE and not self._moves()

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self.game.outcome(self.state) if self.is_over else None

    def play(self, move: str) -> "Position":
        if move not in (moves := self._moves()) and (moves or self.is_over):
            raise ValueError(f"{move!r} is not legal here; the legal moves are {[*moves][:50]}")
        return Position(self.game, self.game.play(self.state, move))

    def _moves(self) -> dict[str, None]:
        if self._legal is None:
            is_chance = self.to_move == CHANCE
            self._legal = dict.fromkeys(self.chances if is_chance else self.game.legal(self.state))
        return self._legal

    def __eq__(self, other: object) -> bool:
        return bool(self.state == other.state) if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        """The game comes first, so that a pool's worker has loaded the classes of the state."""
        return Position, (self.game, self.state)

    def __repr__(self) -> str:
        return f"Position({self.state!r})"

    def __str__(self) -> str:
        return str(self.state)
