"""Each entry's results, place and prize."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from referee.entries import Entry
from referee.formats import Format, Placing, Rule
from referee.formats.prizes import Share, award
from referee.tournament.results.stored_game import GameSummary


@dataclass
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    score: int = 0
    has_moved: bool = False

    def add(self, game: GameSummary, seat: int) -> None:
        points = game.result.points[seat]
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0
        self.forfeits += game.at_fault[seat]
        self.score += game.result.score[seat]
        self.has_moved |= game.has_moved[seat]

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True)
class Standing:
    entry: Entry
    placing: Placing
    tally: Tally
    share: Share | None  # None if it can earn no prize

    @property
    def prize(self) -> float:
        return self.share.points if self.share else 0


def standings_of(
    format_: Format,
    entries: Mapping[str, Entry],
    disqualified: Collection[str],
    tallies: Mapping[str, Tally],
    prizes: Sequence[float],
) -> list[Standing]:
    placings = format_.placings() + [
        Placing(entry, None, "disqualified", is_out=True, criteria=((Rule.DISQUALIFIED, 0),))
        for entry in sorted(disqualified)
    ]
    # Two entries that both fail at their first move each win a game, so neither is void.
    failed = {entry for entry, tally in tallies.items() if tally.forfeits and not tally.has_moved}
    eligible = {entry.id for entry in entries.values() if entry.prize} - failed
    shares = award(placings, prizes, eligible) if format_.finished else {}
    rows = [Standing(entries[p.entry], p, tallies[p.entry], shares.get(p.entry)) for p in placings]
    if any(placing.league for placing in placings):
        return rows
    equals = groupby(
        rows, key=lambda row: (row.placing.place, row.placing.is_out and row.placing.status)
    )
    return [row for _, tier in equals for row in sorted(tier, key=lambda r: -r.tally.points)]
