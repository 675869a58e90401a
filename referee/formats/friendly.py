"""A set number of games between two entries, with the colours alternating. It may end level."""

from collections.abc import Iterator, Sequence

from referee.formats.base import Format, Placing, Rule
from referee.formats.match import Fixture, FormatOptions, GameResult, Match


class Friendly(Format):
    stage = "friendly"

    def __init__(self, entries: Sequence[str], rules: FormatOptions, games: int) -> None:
        super().__init__()
        self._entries = entries
        self._match = Match("friendly", "Friendly", rules)
        self._match.entries = list(entries)
        self._match.games_planned = games
        self._by_id[self._match.id] = self._on[self._match.id] = self._match
        self._first_unplayed = 0

    def due(self) -> Iterator[Fixture]:
        numbers = range(self._first_unplayed, self._match.games_planned)
        return (self._match.fixture(n) for n in numbers if n not in self._match.results)

    def record(self, result: GameResult) -> None:
        match = self._match
        match.add(result)
        while self._first_unplayed in match.results:
            self._first_unplayed += 1
        if len(match.results) == match.games_planned:
            match.close()
            self._on.clear()

    def games_left(self) -> list[int]:
        return [self._match.games_planned - len(self._match.results)]

    def placings(self) -> list[Placing]:
        points = dict(zip(self._entries, self._match.points, strict=True))
        best, played = max(points.values()), len(self._match.results)
        return [
            Placing(
                entry,
                (1 if points[entry] == best else 2) if self.finished else None,
                f"{points[entry]:g} of {played}",
                merits=((Rule.POINTS, points[entry]),),
            )
            for entry in sorted(points, key=lambda entry: -points[entry])
        ]
