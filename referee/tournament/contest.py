"""A tournament as it stands: computed from the store, and brought up to date game by game."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from referee.arena.hosts.environment import BUILT_IN_BOTS
from referee.arena.spec import BotSpec, GameSpec
from referee.errors import InputError
from referee.formats import TOURNAMENT_FORMATS
from referee.formats.base import Fixture, Format, Placing, Rules
from referee.formats.friendly import Friendly
from referee.formats.lots import draw, nth_distinct, shuffled
from referee.formats.prizes import award
from referee.games import find_game
from referee.games.openings import Opening
from referee.tournament.folders import cache_folder
from referee.tournament.settings import Entry
from referee.tournament.store import GameSummary, Store

_RECENT_GAMES = 30


@dataclass
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    score: int = 0

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True)
class Standing:
    entry: Entry
    placing: Placing
    tally: Tally
    prize: float


class Contest:
    def __init__(self, store: Store, load: bool = True) -> None:
        self.store = store
        self.settings = settings = store.settings
        self.game = find_game(settings.game)
        self.entries = {entry.id: entry for entry in store.entries}
        self.format = self._new_format()
        self.game_ids: dict[Fixture, int] = {}
        self.recent: deque[GameSummary] = deque(maxlen=_RECENT_GAMES)
        self.forfeits: list[GameSummary] = []
        self._tallies = {entry: Tally() for entry in self.entries}
        self._have_moved: set[str] = set()
        self._name_counts = Counter(entry.name for entry in store.entries)
        self._private = private_paths(store.folder, store.entries)
        if load:
            self.refresh()

    @property
    def is_friendly(self) -> bool:
        return self.settings.format == "friendly"

    def refresh(self) -> list[GameSummary]:
        """Take in the games stored since the last call, and return them."""
        new = self.store.summaries(after=self.recent[-1].id if self.recent else 0)
        for summary in new:
            if not self.format.is_due(summary.result.fixture):
                raise InputError(
                    f"Game {summary.id} does not follow from the games before it. "
                    f"To see what differs: referee verify {self.store.folder}"
                )
            self.take_in(summary)
        return new

    def take_in(self, summary: GameSummary) -> None:
        result = summary.result
        self.format.record(result)
        self.game_ids[result.fixture] = summary.id
        self.recent.append(summary)
        if any(summary.at_fault):
            self.forfeits.append(summary)
        for seat, entry in enumerate((result.fixture.first, result.fixture.second)):
            tally = self._tallies[entry]
            tally.wins += result.points[seat] == 1
            tally.draws += result.points[seat] == 0.5
            tally.losses += result.points[seat] == 0
            tally.forfeits += summary.at_fault[seat]
            tally.score += result.score[seat]
            if summary.has_moved[seat]:
                self._have_moved.add(entry)

    def name(self, entry_id: str) -> str:
        """For display. Entries that chose the same name are told apart by their ids."""
        name = self.entries[entry_id].name
        is_shared = self._name_counts[name] > 1 and name != entry_id
        return f"{name} ({entry_id})" if is_shared else name

    def standings(self) -> list[Standing]:
        placings = self.format.placings()
        # Two entries that both fail at their first move each win a game, so neither is void.
        failed = {entry for entry, tally in self._tallies.items() if tally.forfeits}
        eligible = {entry.id for entry in self.entries.values() if entry.prize}
        eligible -= failed - self._have_moved
        prizes = award(placings, self.settings.prizes, eligible) if self.format.finished else {}
        rows = [
            Standing(self.entries[p.entry], p, self._tallies[p.entry], prizes.get(p.entry, 0))
            for p in placings
        ]
        equals = groupby(
            rows, key=lambda row: (row.placing.place, row.placing.is_out and row.placing.status)
        )
        return [row for _, tier in equals for row in sorted(tier, key=lambda r: -r.tally.points)]

    def spec(self, fixture: Fixture) -> GameSpec:
        folder = self.store.folder.resolve()
        return GameSpec(
            game=self.settings.game,
            bots=(self._bot(fixture.first), self._bot(fixture.second)),
            builds=folder / "builds",
            opening=self.opening(fixture),
            seed=self.seed(fixture),
            limits=self.settings.limits,
            private=self._private,
        )

    def opening(self, fixture: Fixture) -> Opening:
        settings, pair = self.settings, fixture.number // 2
        if settings.fixed_opening is not None or pair == 0:
            return settings.fixed_opening or ()
        book = settings.openings
        return book[nth_distinct(len(book), pair - 1, settings.seed, fixture.match, "opening")]

    def seed(self, fixture: Fixture) -> int:
        if self.is_friendly and fixture.number == 0:
            return self.settings.seed % 2**31  # so that `play --seed` can repeat any stored game
        return draw(self.settings.seed, fixture.match, fixture.number)

    def _bot(self, entry_id: str) -> BotSpec:
        entry = self.entries[entry_id]
        snapshot = self.store.snapshot(entry).resolve()
        return BotSpec(entry.id, self.name(entry.id), snapshot, entry.program, entry.options)

    def _new_format(self) -> Format:
        settings, listed = self.settings, list(self.entries)
        rules = Rules(settings.seed, settings.pairs, settings.extra_pairs)
        seeded = shuffled(listed, settings.seed) if settings.seeding == "random" else listed
        if self.is_friendly:
            return Friendly(seeded, rules, settings.games)
        return TOURNAMENT_FORMATS[settings.format](seeded, rules)


def private_paths(results: Path, entries: Iterable[Entry]) -> tuple[Path, ...]:
    sources = {entry.source for entry in entries if not entry.built_in}
    paths = {results, cache_folder(), BUILT_IN_BOTS, *sources}
    return tuple(sorted(path.resolve() for path in paths))
