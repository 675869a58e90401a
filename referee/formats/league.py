"""What the round robin and the Swiss share: matches that may end level, and a table of points."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from referee.formats.base import Criteria, Format, LeagueScore, Placing, Rule
from referee.formats.match import FormatOptions, GameResult, Match, Trial
from referee.text import halves


@dataclass(slots=True)
class LeagueRow:
    seed: int
    points: float = 0
    score: int = 0
    has_moved: bool = False
    met: dict[str, Match] = field(default_factory=dict)  # by opponent, once the match is over
    unplayed: int = 0  # byes and walkovers

    @property
    def is_void(self) -> bool:
        """In every match, so that one bad start does not undo a whole league."""
        return bool(self.met) and not self.has_moved


class League(Format):
    group: str

    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__()
        self.rows = {
            e: LeagueRow(seed) for seed, e in enumerate(entries) if e not in rules.disqualified
        }
        self._rules = rules
        self._games_on = 0
        if len(self.rows) == 1:
            self._add(Trial(next(iter(self.rows)), rules))

    def record(self, result: GameResult) -> None:
        match = self._on[result.fixture.match]
        match.add(result)
        self._games_on -= 1
        for seat, entry in enumerate(result.fixture[2:]):
            row = self.rows[entry]
            row.points += result.points[seat]
            row.score += result.score[seat]
            row.has_moved |= not result.failed_unmoved[seat]
        if len(match.results) == match.games_planned:
            match.close()
            del self._on[match.id]
            _, _, first, second = result.fixture
            self.rows[first].met[second] = self.rows[second].met[first] = match
            if first == second:
                self.rows[first].has_moved = not match.void

    def placings(self) -> list[Placing]:
        """Entries that nothing separates share a place, and are listed by seed."""
        criteria: dict[str, Criteria] = {
            entry: (
                (Rule.VOID, not row.is_void),
                (Rule.POINTS, row.points),
                *self._tie_breaks(entry),
            )
            for entry, row in self.rows.items()
        }
        for level in _tiers(criteria):
            equals = set(level)
            for entry in level:
                criteria[entry] += ((Rule.HEAD_TO_HEAD, self._points_from(equals, entry)),)
        placings: list[Placing] = []
        for tier in _tiers(criteria):
            rank = len(placings) + 1
            placings += (self._placing(entry, rank, criteria[entry]) for entry in tier)
        return placings

    def _points_from(self, others: set[str], entry: str) -> float:
        met = self.rows[entry].met
        return sum(met[other].points_of(entry) for other in met if other in others)

    def _placing(self, entry: str, rank: int, criteria: Criteria) -> Placing:
        row = self.rows[entry]
        score = LeagueScore(row.points, dict(criteria)[Rule.TIE_BREAK])
        status = "void" if row.is_void else f"{halves(row.points)} in the league"
        place = rank if self.finished else None
        return Placing(entry, place, status, False, row.is_void, score, rank, criteria)

    @abstractmethod
    def _tie_breaks(self, entry: str) -> Criteria: ...

    def _match_id(self, first: str, second: str) -> str:
        """It names the two seeds alone, so that a game still counts if the rounds change."""
        ours, theirs = self.rows[first].seed + 1, self.rows[second].seed + 1
        return f"{self.group}/{ours}-{theirs}" if ours < theirs else f"{self.group}/{theirs}-{ours}"

    def _pair(self, first: str, second: str, number: int) -> Match:
        match = Match(self._match_id(first, second), f"Round {number}", self._rules)
        is_in_order = self.rows[first].seed < self.rows[second].seed
        match.entries = [first, second] if is_in_order else [second, first]
        return self._add(match)

    def _add(self, match: Match) -> Match:
        self._by_id[match.id] = self._on[match.id] = match
        self._games_on += match.games_planned
        return match


def _tiers(criteria: dict[str, Criteria]) -> list[list[str]]:
    ranked = sorted(criteria, key=criteria.__getitem__, reverse=True)
    return [list(tier) for _, tier in groupby(ranked, key=criteria.get)]


def circle_rounds(size: int) -> list[list[tuple[int, int]]]:
    """For an even size: rounds in which each number meets every other once."""
    last = size - 1
    return [
        [(turn, last), *(((turn + n) % last, (turn - n) % last) for n in range(1, size // 2))]
        for turn in range(last)
    ]
