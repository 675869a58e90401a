"""A round robin or a Swiss, whose best entries go on to a knockout, seeded by their places."""

from collections.abc import Iterator, Sequence

from referee.formats.base import Format, Placing, Rule
from referee.formats.knockout import Knockout
from referee.formats.league import League
from referee.formats.match import Fixture, FormatOptions, GameResult, Match, Pairing
from referee.formats.round_robin import RoundRobin
from referee.formats.swiss import Swiss


class LeagueKnockout(Format):
    def __init__(self, entries: Sequence[str], rules: FormatOptions) -> None:
        super().__init__()
        self.league: League = (Swiss if rules.league == "swiss" else RoundRobin)(entries, rules)
        self.knockout: Knockout | None = None
        self.top = min(rules.top, len(self.league.rows))
        self._rules = rules
        self.table: list[Placing] = []  # the league's final one
        self._finals_ahead = []
        if self.top > 1:
            self._finals_ahead = Knockout(
                entries[: self.top], FormatOptions(pairs=rules.pairs)
            ).games_left()
        self._go_on()

    @property
    def _current(self) -> Format:
        return self.knockout or self.league

    @property
    def finished(self) -> bool:
        return self._current.finished

    @property
    def stage(self) -> str:
        return self.knockout.stage if self.knockout else f"league, {self.league.stage}"

    def due(self) -> Iterator[Fixture]:
        return self._current.due()

    def is_due(self, fixture: Fixture) -> bool:
        return self._current.is_due(fixture)

    def record(self, result: GameResult) -> None:
        self._current.record(result)
        self._go_on()

    def games_left(self) -> list[int]:
        return self._current.games_left() + (self._finals_ahead if not self.league.finished else [])

    def match(self, match_id: str) -> Match:
        is_in_league = match_id.startswith(self.league.group)
        return (self.league if is_in_league else self._current).match(match_id)

    def matches(self) -> list[Match]:
        return self.league.matches() + (self.knockout.matches() if self.knockout else [])

    def pairings(self) -> tuple[Pairing, ...]:
        return self.league.pairings()

    def placings(self) -> list[Placing]:
        if not self.knockout:
            return self.league.placings()
        table = {placing.entry: placing for placing in self.table}
        finalists = [
            p._replace(league=table.pop(p.entry).league, criteria=((Rule.KNOCKOUT, 1), *p.criteria))
            for p in self.knockout.placings()
        ]
        # One that missed the knockout on its seed alone is still placed below all who are in it.
        return finalists + [
            p._replace(
                place=max(p.place or 0, len(finalists) + 1),
                is_out=True,
                criteria=((Rule.KNOCKOUT, 0), *p.criteria),
            )
            for p in table.values()
        ]

    def _go_on(self) -> None:
        if self.league.finished and not self.table:
            self.table = self.league.placings()
            seeds = [placing.entry for placing in self.table[: self.top] if not placing.is_void]
            self.knockout = Knockout(seeds, self._rules) if len(seeds) > 1 else None
