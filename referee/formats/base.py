"""The interface between a format and the rest of the referee."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from referee.formats.match import Match


class Fixture(NamedTuple):
    """A game's place in the tournament. Its opening and seed follow from this."""

    match: str
    number: int  # from 0; games 0 and 1 are the first pair
    first: str  # the entry with the first colour
    second: str

    @property
    def group(self) -> str:
        """Matches whose ids start alike, up to a slash, are played from the same openings."""
        return self.match.partition("/")[0]


class GameResult(NamedTuple):
    """All that a format needs to know of a game. Each pair of values is (first, second)."""

    fixture: Fixture
    points: tuple[float, float]
    score: tuple[int, int]
    failed_unmoved: tuple[bool, bool]


@dataclass(frozen=True)
class Rules:
    seed: int = 0
    pairs: int = 1
    extra_pairs: int = 3
    disqualified: frozenset[str] = frozenset()  # they keep their seeds, but get no game or placing


class Placing(NamedTuple):
    entry: str
    place: int | None  # None while undecided
    status: str  # in words, such as "out in the quarter-final"
    is_out: bool = False
    is_void: bool = False


class Format(Protocol):
    @property
    def finished(self) -> bool: ...

    @property
    def stage(self) -> str:
        """What is being played now, in words."""

    def due(self) -> Iterable[Fixture]:
        """The games that can be played now and have no result, most urgent first."""

    def is_due(self, fixture: Fixture) -> bool: ...

    def record(self, result: GameResult) -> None:
        """Take in a game that was due."""

    def games_left(self) -> list[int]:
        """For each round, if no match needs extra pairs."""

    def match(self, match_id: str) -> "Match": ...

    def matches(self) -> Iterable["Match"]: ...

    def placings(self) -> list[Placing]:
        """Every entry that is not disqualified, best first."""
