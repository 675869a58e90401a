"""What the referee needs to know about a game. Positions are immutable, and moves are text."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

PASS = "pass"

P = TypeVar("P")


class Outcome(NamedTuple):
    winner: str | None  # a colour; None for a draw
    score: dict[str, int] | None  # by colour; None in a game that keeps no score


class TurnView(NamedTuple):
    """A position as a Python bot sees it."""

    make_position: Callable[[], Any]  # only called if the bot asks for it
    board: Any
    legal_moves: list[Any]
    me: Any
    opponent: Any


class Game(Protocol[P]):
    name: str
    colors: tuple[str, str]  # the one that moves first comes first
    score_unit: str
    forfeit_score: int | None  # what the opponent of a bot at fault scores
    typical_plies: int
    book: Path  # balanced openings, one on each line
    drills: Path  # awkward positions, as "kind: moves" on each line
    bots_folder: str  # its built-in bots, relative to the folder of all built-ins
    judge: str | None  # the built-in bot that can analyse a game

    def initial(self) -> P: ...

    def color_to_move(self, position: P) -> str: ...

    def legal(self, position: P) -> list[str]:
        """The legal moves: none when the game is over, and never a pass."""

    def play(self, position: P, move: str) -> P:
        """The position after a legal move, and after the opponent's pass if that is forced."""

    def outcome(self, position: P) -> Outcome:
        """The result of a game that is over."""

    def tally(self, position: P) -> dict[str, int]:
        """How each colour stands, for an audience."""

    def split(self, text: str) -> list[str]:
        """The moves in a line that a person typed. They may be illegal."""

    def square(self, move: str) -> tuple[int, int] | None:
        """The row and column where a move lands."""

    def grid(self, position: P) -> list[list[str | None]]:
        """The colour on each square, from the top left."""

    def to_wire(self, position: P) -> dict[str, Any]:
        """The keys that describe the position in a `turn` message."""

    def from_wire(
        self, state: Mapping[str, Any], legal: Sequence[str], moves: Sequence[str], color: str
    ) -> TurnView: ...

    def move_text(self, answer: object) -> str | None:
        """What a Python bot returned, as it goes on the wire; None if it is no kind of move."""

    def explain_illegal(self, position: P, move: str) -> str:
        """Why the move is not legal, and what the bot's author may have meant."""
