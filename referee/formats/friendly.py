"""A set number of games between two entries, with the colours alternating. It may end level."""

from collections.abc import Iterator, Sequence

from referee.formats.base import Fixture, GameResult, Placing, Rules
from referee.formats.match import Decider, Match


class Friendly:
    stage = "friendly"

    def __init__(self, entries: Sequence[str], rules: Rules, games: int) -> None:
        self._entries = entries
        self._match = Match("friendly", "Friendly", rules)
        self._match.entries = list(entries)
        self._match.games_planned = games
        self._first_unplayed = 0

    @property
    def finished(self) -> bool:
        return self.games_left() == [0]

    def due(self) -> Iterator[Fixture]:
        numbers = range(self._first_unplayed, self._match.games_planned)
        return (self._match.fixture(n) for n in numbers if n not in self._match.results)

    def is_due(self, fixture: Fixture) -> bool:
        return self._match.is_due(fixture)

    def record(self, result: GameResult) -> None:
        match = self._match
        match.add(result)
        while self._first_unplayed in match.results:
            self._first_unplayed += 1
        if self.finished:
            match.decided_by = Decider.POINTS
            if match.points[0] != match.points[1]:
                match.winner = match.entries[match.points[1] > match.points[0]]

    def games_left(self) -> list[int]:
        return [self._match.games_planned - len(self._match.results)]

    def match(self, match_id: str) -> Match:
        return {self._match.id: self._match}[match_id]

    def matches(self) -> list[Match]:
        return [self._match]

    def placings(self) -> list[Placing]:
        points = dict(zip(self._entries, self._match.points, strict=True))
        best, played = max(points.values()), len(self._match.results)
        return [
            Placing(
                entry,
                (1 if points[entry] == best else 2) if self.finished else None,
                f"{points[entry]:g} of {played}",
            )
            for entry in sorted(points, key=lambda entry: -points[entry])
        ]
