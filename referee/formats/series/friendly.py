"""A set number of games between the first entry and each other one. A match may end level."""

from collections.abc import Iterator, Sequence

from referee.formats.base import Format, Placing, Rule
from referee.formats.match import Fixture, FormatOptions, GameResult, Match
from referee.formats.series.pair_counts import PairCounts


class Friendly(Format):
    stage = "friendly"
    is_marked = has_podium = False
    is_series = True

    @staticmethod
    def seed_of(seed: int, fixture: Fixture) -> int:
        """The first game has the seed itself, so that `play --seed` can repeat any stored game."""
        return Format.seed_of(seed, fixture) if fixture.number else seed % 2**31

    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__()
        first, *others = entries
        self.is_gauntlet = len(others) > 1
        for other in others:
            match_id = f"friendly/{other}" if self.is_gauntlet else "friendly"
            match = Match(match_id, self.stage.capitalize(), rules)
            match.entries, match.games_planned = [first, other], rules.games
            self._by_id[match.id] = self._on[match.id] = match
        self.pair_counts = {match.id: PairCounts(match) for match in self.matches()}
        self._games = rules.games

    def due(self) -> Iterator[Fixture]:
        """Pair by pair, so that every match is as far on as the others."""
        first = min((self.pair_counts[match].judged for match in self._on), default=self._games)
        for pair in range(2 * first, self._games, 2):
            for match in self._on.values():
                numbers = range(pair, min(pair + 2, self._games))
                yield from (match.fixture(n) for n in numbers if n not in match.results)

    def record(self, result: GameResult) -> None:
        match = self._on[result.fixture.match]
        match.add(result)
        counts, is_settled = self.pair_counts[match.id], False
        while not is_settled and counts.take_next_pair():
            is_settled = self._settles(counts)
        if is_settled or len(match.results) == match.games_planned:
            match.close()
            del self._on[match.id]

    def _settles(self, counts: PairCounts) -> bool:
        return False

    def games_left(self) -> list[int]:
        return [sum(self._games - len(match.results) for match in self._on.values())]

    def placings(self) -> list[Placing]:
        """A gauntlet gives no places, since the others never meet."""
        matches = self.matches()
        played = sum(len(match.results) for match in matches)
        rows = [(matches[0].fixture(0).first, sum(match.points[0] for match in matches), played)]
        rows += [
            (match.fixture(0).second, match.points[1], len(match.results)) for match in matches
        ]
        if self.is_gauntlet:
            return [Placing(entry, None, f"{points:g} of {games}") for entry, points, games in rows]
        best = max(points for _, points, _ in rows)
        return [
            Placing(
                entry,
                (1 if points == best else 2) if self.finished else None,
                f"{points:g} of {games}",
                criteria=((Rule.POINTS, points),),
            )
            for entry, points, games in sorted(rows, key=lambda row: -row[1])
        ]
