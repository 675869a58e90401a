"""A match between two entries: pairs of games with the colours swapped, and its tie-breaks."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from referee.formats.lots import draw
from referee.formats.pairing import Pairer, best_pairs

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
    # These two are known only in a friendly.
    moves_hash: int = 0
    is_forfeit: bool = False  # other than by resigning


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
    is_zero_sum: bool = False  # so scores count, although they share nothing
    games: int = 0  # the length of each match of a series
    margin: float = 0  # in Elo, for a comparison
    benchmarks: tuple[str, ...] = ()  # the entries that grade the others
    pair: Pairer = best_pairs  # or one that remembers its answers


class Decider(StrEnum):
    POINTS = "points"
    SCORE = "score"
    EXTRA_PAIRS = "extra_pairs"
    LOT = "lot"
    BYE = "bye"
    WALKOVER = "walkover"
    VOID = "void"  # nobody won: both entries are void, or there were none


class Match:
    def __init__(
        self, match_id: str, round_title: str, rules: FormatOptions, title: str = ""
    ) -> None:
        self.id = match_id  # it is stored with each game, and seeds it, so it can never change
        self.round = round_title
        self.title = title or round_title
        self.entries: list[str | None] = [None, None]
        self.points = [0.0, 0.0]
        self.score = [0, 0]
        self.results: dict[int, GameResult] = {}
        self.winner: str | None = None
        self.decided_by: Decider | None = None
        self.void: tuple[str, ...] = ()
        self.games_planned = 2 * rules.pairs
        self._rules = rules
        self.has_moved = [False, False]

    @property
    def is_on(self) -> bool:
        return self.decided_by is None and None not in self.entries

    @property
    def is_idle(self) -> bool:
        """A bye, or a place in a bracket that nobody reached."""
        return self.decided_by is Decider.BYE or bool(self.decided_by and not any(self.entries))

    @property
    def losers(self) -> list[str]:
        present = [entry for entry in self.entries if entry and entry != self.winner]
        return present if self.decided_by else []

    def points_of(self, entry: str) -> float:
        return self.points[self.entries.index(entry)]

    def opponent_of(self, entry: str) -> str | None:
        return self.entries[self.entries[0] == entry]

    def fixture(self, number: int) -> Fixture:
        first, second = self.entries[number % 2], self.entries[1 - number % 2]
        assert first is not None and second is not None
        return Fixture(self.id, number, first, second)

    def due(self) -> list[Fixture]:
        numbers = range(self.games_planned if self.is_on else 0)
        return [self.fixture(number) for number in numbers if number not in self.results]

    def is_due(self, fixture: Fixture) -> bool:
        number = fixture.number
        is_open = self.is_on and 0 <= number < self.games_planned and number not in self.results
        return is_open and fixture == self.fixture(number)

    def add(self, result: GameResult) -> None:
        self.results[result.fixture.number] = result
        for seat in (0, 1):
            side = (seat + result.fixture.number) % 2
            self.points[side] += result.points[seat]
            self.score[side] += result.score[seat]
            self.has_moved[side] |= not result.failed_unmoved[seat]

    def concede(self, reason: Decider) -> None:
        """Decide a match that has one entry, or none."""
        self.winner = self.entries[0] or self.entries[1]
        self.decided_by = reason if self.winner else Decider.VOID

    def decide(self) -> None:
        """Once the planned games are in: name the winner, or plan one more pair."""
        if len(self.results) < self.games_planned:
            return
        self._find_void()
        extra_pairs = self.games_planned // 2 - self._rules.pairs
        ours, theirs = zip(self.points, self.score, strict=True)
        if len(self.void) == 2:
            self.decided_by = Decider.VOID
        elif self.void:
            self._award(self.has_moved.index(True), Decider.POINTS)
        elif ours != theirs:
            rule = Decider.POINTS if ours[0] != theirs[0] else Decider.SCORE
            self._award(int(theirs > ours), Decider.EXTRA_PAIRS if extra_pairs else rule)
        elif extra_pairs < self._rules.extra_pairs:
            self.games_planned += 2
        else:
            self._award(draw(self._rules.seed, self.id, "lot") % 2, Decider.LOT)

    def close(self) -> None:
        """Decide on points alone, where a match may end level."""
        self._find_void()
        self.decided_by = Decider.VOID if len(self.void) == 2 else Decider.POINTS
        if self.points[0] != self.points[1]:
            self.winner = self.entries[self.points[1] > self.points[0]]

    def _find_void(self) -> None:
        sides = zip(self.entries, self.has_moved, strict=True)
        self.void = tuple(entry for entry, has_moved in sides if entry and not has_moved)

    def _award(self, side: int, rule: Decider) -> None:
        self.winner = self.entries[side]
        self.decided_by = rule


class Trial(Match):
    """One game against itself, so that an entry which cannot even start is never a champion."""

    def __init__(self, entry: str, rules: FormatOptions) -> None:
        super().__init__("trial", "Trial", rules)
        self.entries = [entry, entry]
        self.games_planned = 1

    def decide(self) -> None:
        if all(self.has_moved):
            self._award(0, Decider.WALKOVER)
        else:
            self.void = (self.fixture(0).first,)
            self.decided_by = Decider.VOID

    close = decide
