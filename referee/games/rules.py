"""What it takes to referee a game. Positions are immutable, and moves are text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

PASS = "pass"
START = "start"  # in a turn's state, if the game did not begin at the initial position

P = TypeVar("P")


class Outcome(NamedTuple):
    winner: str | None  # a colour; None for a draw
    score: dict[str, int] | None  # by colour; None in a game that keeps no score
    reason: str = ""  # completes "Ada won" or "Ada and Bob drew", like "by checkmate"


class TurnView(NamedTuple):
    """A position as a Python bot sees it."""

    make_position: Callable[[], Any]  # only called if the bot asks for it
    board: Any
    legal_moves: list[Any]
    me: Any
    opponent: Any


class Rules(ABC, Generic[P]):
    name: str
    title: str  # as it is written inside a sentence
    colors: tuple[str, str]  # the one that moves first comes first
    forfeit_score: int | None = None  # what the opponent of a bot at fault scores
    typical_plies: int
    plies_a_move: int = 1  # 2 where one move of each colour shares a number
    bridges: tuple[str, ...] = ()  # what `speaks` may be in bot.toml, besides "referee"

    def __init_subclass__(cls) -> None:
        """A variant with its own legal moves must not inherit the short cuts around them."""
        super().__init_subclass__()
        for short_cut in ("is_legal", "is_over") if "legal" in vars(cls) else ():
            if short_cut not in vars(cls):
                setattr(cls, short_cut, getattr(Rules, short_cut))

    @abstractmethod
    def initial(self) -> P: ...

    @abstractmethod
    def color_to_move(self, position: P) -> str: ...

    @abstractmethod
    def legal(self, position: P) -> list[str]:
        """The legal moves, in lower case: none when the game is over, and never a pass."""

    def is_legal(self, position: P, move: str) -> bool:
        """This and `is_over` are worth writing where listing every move is slow."""
        return move in self.legal(position)

    def is_over(self, position: P) -> bool:
        return not self.legal(position)

    @abstractmethod
    def play(self, position: P, move: str) -> P:
        """The position after a legal move, and after the opponent's pass if that is forced."""

    @abstractmethod
    def outcome(self, position: P) -> Outcome:
        """The result of a game that is over."""

    @abstractmethod
    def tally(self, position: P) -> dict[str, int]:
        """How each colour stands, for an audience."""

    def can_win(self, position: P, color: str) -> bool:
        """By any legal moves at all."""
        return True

    def explain_illegal(self, position: P, move: str) -> str:
        """Why the move is not legal."""
        return "That is not legal here."

    @abstractmethod
    def to_wire(self, position: P) -> dict[str, Any]:
        """The keys that describe the position in a `turn` message."""

    @abstractmethod
    def from_wire(
        self, state: Mapping[str, Any], legal: Sequence[str], moves: Sequence[str], color: str
    ) -> TurnView: ...

    def read_position(self, text: str) -> P | None:
        """None if the text is no kind of position. Raises ValueError if it is a faulty one."""
        return None

    def write_position(self, position: P) -> str:
        """For a game that reads them."""
        raise NotImplementedError

    def plies_before(self, position: P) -> int:
        """Of a position that was read, so that its moves are numbered as its players would."""
        return 0
