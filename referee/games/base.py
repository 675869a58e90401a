"""What the referee needs to know about a game. Positions are immutable, and moves are text."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from referee.text import counted

PASS = "pass"
START = "start"  # in a turn's state, if the game did not begin at the initial position
CHESSMEN = ("king", "queen", "rook", "bishop", "knight", "pawn")

P = TypeVar("P")
Square = tuple[int, int]  # row and column, from the top left
MoveSquares = tuple[Square | None, Square | None]  # where it lifts a piece, and where it lands
# On each square: nothing, a colour for a disc, or a colour and a chessman, like "white knight".
Grid = list[list[str | None]]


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


class Game(ABC, Generic[P]):
    name: str
    title: str  # as it is written inside a sentence
    colors: tuple[str, str]  # the one that moves first comes first
    score_unit: str  # of `tally`, and of the score if there is one
    forfeit_score: int | None = None  # what the opponent of a bot at fault scores
    typical_plies: int
    plies_a_move: int = 1  # 2 where one move of each colour shares a number

    look: Literal["discs", "chessmen"]
    files: Sequence[str] = "abcdefgh"  # the names of the columns, from the left
    ranks: Sequence[str] = "12345678"  # and of the rows, from the top
    move_form: str  # completes "Return one of the legal moves, "
    move_separator: str = " "  # between the moves of an opening
    position_form: str = ""  # completes "A position is "
    file_format: Literal["ggf", "pgn"] | None = None  # for `export`

    book: Path  # balanced openings, one on each line
    drills: Path  # awkward positions, as "kind: moves" on each line
    bots_folder: Path  # its built-in bots, `sample` among them; absolute, or relative to ours
    starters: Path  # a folder for each language that `new` offers
    bridges: tuple[str, ...] = ()  # what `speaks` may be in bot.toml, besides "referee"
    compilers: Mapping[str, str] = {}  # a built-in bot, named as its extra is -> the module
    judge: str | None = None  # the built-in bot that can analyse a game

    def __init_subclass__(cls) -> None:
        """A variant with its own legal moves must not inherit the short cuts around them."""
        super().__init_subclass__()
        for short_cut in ("is_legal", "is_over") if "legal" in vars(cls) else ():
            if short_cut not in vars(cls):
                setattr(cls, short_cut, getattr(Game, short_cut))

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

    @abstractmethod
    def grid(self, position: P) -> Grid: ...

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

    def can_win(self, position: P, color: str) -> bool:
        """By any legal moves at all."""
        return True

    def square(self, move: str) -> Square | None:
        """Where a move lands, if its text alone says so."""
        return None

    def landing(self, position: P, move: str) -> Square | None:
        """Where a legal move lands, as a disc does at the bottom of a column."""
        return self.square(move)

    def origin(self, move: str) -> Square | None:
        """Where a move lifts its piece from; None if it places a new one."""
        return None

    def notation(self, position: P, move: str) -> str:
        """A legal move as people write it."""
        return move

    def read_move(self, position: P, text: str) -> str:
        """A move that a person typed, as it goes on the wire. It may be illegal."""
        return "".join(text.lower().split())

    def split(self, text: str) -> list[str]:
        """The moves in a line that a person typed, from the initial position. Maybe illegal."""
        return text.lower().replace(",", " ").split()

    def split_from(self, start: str, text: str) -> list[str]:
        return self.split(text)

    def move_text(self, answer: object) -> str | None:
        """What a Python bot returned in place of text; None if it is no kind of move."""
        return None

    def explain_illegal(self, position: P, move: str) -> str:
        """Why the move is not legal."""
        return "That is not legal here."

    def misreadings(self, move: str) -> dict[str, str]:
        """What a bot meant by a move under each usual mistake, like "If it counts from 1"."""
        return {}

    def explain_score(self, score: Mapping[str, int], plies: int) -> str:
        """A sentence, if the score of a finished game is not what its board shows."""
        return ""

    def tally_in_words(self, tally: int) -> str:
        return counted(tally, self.score_unit.removesuffix("s"))
