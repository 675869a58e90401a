"""The interface between a format and the rest of the referee."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from referee.formats.match import Match

Pairing = tuple[tuple[str, str | None], ...]  # one round; None stands for the bye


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

    @property
    def pair(self) -> tuple[str, int]:
        return self.match, self.number // 2

    @property
    def partner(self) -> "Fixture":
        """The other game of its pair."""
        return Fixture(self.match, self.number ^ 1, self.second, self.first)


class GameResult(NamedTuple):
    """All that a format needs to know of a game. Each pair of values is (first, second)."""

    fixture: Fixture
    points: tuple[float, float]
    score: tuple[int, int]
    failed_unmoved: tuple[bool, bool]


@dataclass(frozen=True)
class FormatOptions:
    seed: int = 0
    pairs: int = 1
    extra_pairs: int = 3
    disqualified: frozenset[str] = frozenset()  # they keep their seeds, but get no game or placing
    kept: tuple[Pairing, ...] = ()  # Swiss rounds that a ruling left as they were paired
    rounds: int = 0  # of a Swiss; 0 suits them to the field
    tie_break: str = "brightwell"
    league: str = "round-robin"
    top: int = 8
    full_score: int = 0  # what the two sides of a game share between them


class LeagueScore(NamedTuple):
    points: float  # byes and walkovers included
    tie_break: float


class Placing(NamedTuple):
    entry: str
    place: int | None  # None while undecided
    status: str  # in words, such as "out in the quarter-final"
    is_out: bool = False
    is_void: bool = False
    league: LeagueScore | None = None
    rank: int | None = None  # its place as things stand, if it has played only in a league


class Format(ABC):
    def __init__(self) -> None:
        self._by_id: dict[str, Match] = {}
        # In the order of play. A plain dict gets slow to iterate as its first items are deleted.
        self._on: OrderedDict[str, Match] = OrderedDict()

    @property
    def finished(self) -> bool:
        return not self._on

    @property
    @abstractmethod
    def stage(self) -> str:
        """What is being played now, in words."""

    def due(self) -> Iterator[Fixture]:
        """The games that can be played now and have no result, most urgent first."""
        for match in self._on.values():
            yield from match.due()

    def is_due(self, fixture: Fixture) -> bool:
        return fixture.match in self._on and self._on[fixture.match].is_due(fixture)

    @abstractmethod
    def record(self, result: GameResult) -> None:
        """Take in a game that was due."""

    @abstractmethod
    def games_left(self) -> list[int]:
        """For each round that must wait for the one before, if no match needs extra pairs."""

    def match(self, match_id: str) -> "Match":
        return self._by_id[match_id]

    def matches(self) -> list["Match"]:
        return list(self._by_id.values())

    def pairings(self) -> tuple[Pairing, ...]:
        """Of the rounds that have begun, if they were paired by results."""
        return ()

    @abstractmethod
    def placings(self) -> list[Placing]:
        """Every entry that is not disqualified, best first."""
