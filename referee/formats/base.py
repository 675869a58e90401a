"""The interface between a format and the rest of the referee."""

from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from referee.formats.lots import draw
from referee.formats.match import Fixture, GameResult, Match, Pairing


class LeagueScore(NamedTuple):
    points: float  # byes and walkovers included
    tie_break: float


class Rule(StrEnum):
    """What puts one entry above another."""

    POINTS = "points"
    TIE_BREAK = "tie_break"
    SCORE = "score"  # the second tie-break of a Swiss
    HEAD_TO_HEAD = "head_to_head"
    KNOCKOUT = "knockout"  # it qualified from the league
    ROUND = "round"  # it went further
    MATCH = "match"  # it won the last match of both
    VOID = "void"
    DISQUALIFIED = "disqualified"
    SHARED = "shared"  # nothing does
    UNDECIDED = "undecided"  # nothing does yet


Criteria = tuple[tuple[Rule, float], ...]  # the weightiest first, and more is better


class Placing(NamedTuple):
    entry: str
    place: int | None  # None while undecided
    status: str  # in words, such as "out in the quarter-final"
    is_out: bool = False
    is_void: bool = False
    league: LeagueScore | None = None
    rank: int | None = None  # its place as things stand, if it has played only in a league
    criteria: Criteria = ()  # what its place follows from


class Format(ABC):
    """Each is made from its entries and `FormatOptions`. These policies are a tournament's."""

    is_marked = True  # so its bots are other people's, each fault is traced, and rulings apply
    has_podium = True
    is_public = True  # the whole class may see it
    is_series = False  # it measures the first entry against the others, pair by pair
    ends_when_sure = False
    takes_late_entries = False
    verb = "run"  # the command that plays its games

    @staticmethod
    def seed_of(seed: int, fixture: Fixture) -> int:
        return draw(seed, fixture.match, fixture.number)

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

    def match(self, match_id: str) -> Match:
        return self._by_id[match_id]

    def matches(self) -> list[Match]:
        return list(self._by_id.values())

    def pairings(self) -> tuple[Pairing, ...]:
        """Of the rounds that have begun, if they were paired by results."""
        return ()

    @abstractmethod
    def placings(self) -> list[Placing]:
        """Every entry that is not disqualified, best first."""
