"""A tournament as it stands: computed from the store, and brought up to date game by game."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from referee.arena.record import Ending
from referee.arena.spec import BotSpec, GameSpec, Limits
from referee.entries.display_names import Names, author_names, entry_names
from referee.entries.entry import Entry
from referee.entries.own_files import held_to_own_code
from referee.errors import InputError
from referee.execution.protections.causes import Cause
from referee.execution.protections.unguarded import unguarded_in
from referee.formats import TOURNAMENT_FORMATS
from referee.formats.base import Format, Placing, Rule
from referee.formats.gauntlet import Gauntlet
from referee.formats.league import League
from referee.formats.league_knockout import LeagueKnockout
from referee.formats.lots import shuffled
from referee.formats.match import Fixture, FormatOptions, GameResult, Pairing
from referee.formats.pairing import Pairer, best_pairs
from referee.formats.prizes import Share, award
from referee.formats.series.comparison import SequentialMatch
from referee.formats.series.friendly import Friendly
from referee.games import find_game
from referee.places import BUILT_IN_BOTS, cache_folder
from referee.text import isolated, quoted
from referee.tournament.results.apply_rulings import CurrentEntries, Ruling
from referee.tournament.results.folders import find_results
from referee.tournament.results.saved_pairings import saved_pairs
from referee.tournament.results.store import Store
from referee.tournament.results.stored_game import GameSummary, StoredGame
from referee.tournament.settings import FRIENDLY, GRADING, Settings

if TYPE_CHECKING:
    from referee.formats.ratings import Ratings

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
    share: Share | None  # None if it can earn no prize

    @property
    def prize(self) -> float:
        return self.share.points if self.share else 0


class Contest:
    def __init__(
        self, store: Store, names: Names = Names.OWN, only: Sequence[Ruling] | None = None
    ) -> None:
        """With `only`, it starts with no games, under those rulings."""
        self.store = store
        self.settings = store.settings
        self.game = find_game(self.settings.game)
        self.names = names
        self._builds = store.folder.resolve() / "builds"
        self._best_pairs = partial(saved_pairs, store.folder) if only is None else best_pairs
        self._start_under(store.rulings() if only is None else only)
        if only is None:
            self.refresh()

    def _start_under(self, rulings: Sequence[Ruling]) -> None:
        self.rulings = rulings
        stored = self.store.entries
        self.current = CurrentEntries(stored, rulings)
        self.entries, self.disqualified = self.current.entries, self.current.disqualified
        kept = rulings[-1].kept if rulings else ()
        self.format = new_format(self.settings, self.current, kept, self._best_pairs)
        self.game_ids: dict[Fixture, int] = {}  # of the games that count
        self.latest_id = 0
        self.recent: deque[GameSummary] = deque(maxlen=_RECENT_GAMES)
        self.forfeits: list[GameSummary] = []
        self._superseded: set[int] = set()
        self._held: dict[Fixture, GameSummary] = {}  # superseded, unless they fall due again
        self._tallies = {entry: Tally() for entry in self.entries}
        self._ratings: Ratings | None = None
        self._bots: dict[str, BotSpec] = {}
        self._have_moved: set[str] = set()
        # Entries are numbered in this order, since the listed one may give their authors away.
        self.drawn = shuffled(list(self.entries), self.settings.seed)
        drawn = [self.entries[entry] for entry in self.drawn]
        self._names = {e: isolated(name) for e, name in entry_names(drawn, self.names).items()}
        self._own_names = entry_names(drawn, Names.OWN)
        self._private = private_paths(self.store.folder, [*stored, *drawn])

    @property
    def is_friendly(self) -> bool:
        return self.settings.format == FRIENDLY

    @property
    def league(self) -> League | None:
        part = self.format.league if isinstance(self.format, LeagueKnockout) else self.format
        return part if isinstance(part, League) else None

    @property
    def has_podium(self) -> bool:
        return self.settings.format not in (FRIENDLY, GRADING)

    def refresh(self) -> None:
        """Take in the games and rulings stored since the last call."""
        new = self.store.summaries(after=self.latest_id)
        # Rulings are read last, so that no game was played under one that is unknown here.
        while later := self.store.rulings(after=len(self.rulings)):
            self._start_under([*self.rulings, *later])
            new = self.store.summaries()
        for summary in new:
            if not self.add_game(summary) and summary.rulings >= len(self.rulings):
                raise InputError(
                    f"Game {summary.id} does not follow from the games before it. "
                    f"To see what differs: referee verify {quoted(self.store.folder)}"
                )

    def add_game(self, summary: GameSummary) -> bool:
        """Whether it counts. So that nothing is played twice, it may come to count later."""
        fixture, still_plays = summary.result.fixture, self.current.still_plays
        self.latest_id = max(self.latest_id, summary.id)
        is_current = summary.rulings == len(self.rulings) or (
            still_plays(fixture.first, summary.rulings)
            and still_plays(fixture.second, summary.rulings)
        )
        if not (is_current and self.format.is_due(fixture)):
            self._superseded.add(summary.id)
            if is_current:
                self._held.setdefault(fixture, summary)
            return False
        self._count(summary)
        while self._held and (due := next(filter(self.format.is_due, self._held), None)):
            self._superseded.remove(self._held[due].id)
            self._count(self._held.pop(due))
        return True

    def _count(self, summary: GameSummary) -> None:
        result = summary.result
        self.format.record(self._in_full(summary) if self.is_friendly else result)
        self._ratings = None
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

    def _in_full(self, summary: GameSummary) -> GameResult:
        record = self.store.game(summary.id).record
        is_forfeit = summary.ending not in (Ending.FINISHED, Ending.RESIGNED)
        moves_hash = hash((record.start, *record.all_moves))
        return summary.result._replace(moves_hash=moves_hash, is_forfeit=is_forfeit)

    def games(self) -> Iterator[StoredGame]:
        """Superseded ones too, but none that a run has added since the last refresh."""
        return self.store.games(last=self.latest_id)

    def counted_games(self) -> Iterator[StoredGame]:
        return (game for game in self.games() if not self.is_superseded(game.id))

    def is_superseded(self, game_id: int) -> bool:
        return game_id in self._superseded

    def name(self, entry_id: str) -> str:
        return self._names[entry_id]

    def authors(self, entry_id: str) -> list[str]:
        return list(map(isolated, author_names(self.entries[entry_id], self.names)))

    def title(self, match_id: str) -> str:
        """Also of a match that a ruling has done away with."""
        try:
            return self.format.match(match_id).title
        except KeyError:
            return match_id.partition("/")[0].replace("-", " ").capitalize()

    def standings(self) -> list[Standing]:
        placings = self.format.placings()
        placings += [
            Placing(entry, None, "disqualified", is_out=True, criteria=((Rule.DISQUALIFIED, 0),))
            for entry in sorted(self.disqualified)
        ]
        # Two entries that both fail at their first move each win a game, so neither is void.
        failed = {entry for entry, tally in self._tallies.items() if tally.forfeits}
        eligible = {entry.id for entry in self.entries.values() if entry.prize}
        eligible -= failed - self._have_moved
        prizes = award(placings, self.settings.prizes, eligible) if self.format.finished else {}
        rows = [
            Standing(self.entries[p.entry], p, self._tallies[p.entry], prizes.get(p.entry))
            for p in placings
        ]
        if any(placing.league for placing in placings):
            return rows
        equals = groupby(
            rows, key=lambda row: (row.placing.place, row.placing.is_out and row.placing.status)
        )
        return [row for _, tier in equals for row in sorted(tier, key=lambda r: -r.tally.points)]

    def unguarded(self) -> dict[str, list[Cause]]:
        """What a bot could have cheated by, if there are prizes."""
        return unguarded_in(self.store.runs()) if any(self.settings.prizes) else {}

    def ratings(self) -> "Ratings":
        from referee.formats.ratings import Ratings  # NumPy is slow to load

        if not self._ratings:
            self._ratings = Ratings(self.format.matches())
        return self._ratings

    def spec(self, fixture: Fixture) -> GameSpec:
        start, opening = self.settings.setup_of(fixture)
        return GameSpec(
            game=self.settings.game,
            bots=(self.bot(fixture.first), self.bot(fixture.second)),
            builds=self._builds,
            start=start,
            opening=opening,
            seed=self.settings.seed_of(fixture),
            limits=self.settings.limits,
            private=self._private,
        )

    def odds_of(self, entry_id: str) -> float:
        return (entry_id == next(iter(self.entries)) and self.settings.odds) or 1

    def limits_of(self, entry_id: str) -> Limits:
        return self.settings.limits.at_odds(self.odds_of(entry_id))

    def bot(self, entry_id: str) -> BotSpec:
        if entry_id not in self._bots:
            entry, name = self.entries[entry_id], self._own_names[entry_id]
            snapshot = self.store.snapshot(entry).resolve()
            bot = entry.as_bot(snapshot, name, self.settings.environment)
            self._bots[entry_id] = replace(
                held_to_own_code(bot, entry, is_marked=not self.is_friendly),
                odds=self.odds_of(entry_id),
                keep_alive=self.settings.keep_alive and not entry.is_adapted,
            )
        return self._bots[entry_id]


@contextmanager
def open_contest(results: Path, names: Names = Names.OWN) -> Iterator[Contest]:
    """To read it. `results` is the folder, or the target that was run."""
    with Store(find_results(results)) as store:
        yield Contest(store, names)


def new_format(
    settings: Settings,
    current: CurrentEntries,
    kept: tuple[Pairing, ...] = (),
    pair: Pairer = best_pairs,
) -> Format:
    rules = FormatOptions(
        seed=settings.seed,
        pairs=settings.pairs,
        extra_pairs=settings.extra_pairs,
        disqualified=frozenset(current.disqualified),
        pair=pair,
        kept=kept,
        rounds=settings.rounds,
        tie_break=settings.tie_break,
        league=settings.league,
        top=settings.top,
        full_score=find_game(settings.game).forfeit_score or 0,
    )
    listed = [entry.id for entry in current.entries.values() if not entry.is_late]
    late = [entry.id for entry in current.entries.values() if entry.is_late]  # seeded last
    seeded = (shuffled(listed, settings.seed) if settings.seeding == "random" else listed) + late
    if settings.margin:
        return SequentialMatch(seeded, rules, settings.games, settings.margin)
    if settings.format == FRIENDLY:
        return Friendly(seeded, rules, settings.games)
    if settings.format == GRADING:
        return Gauntlet(listed + late, rules, [rung.entry for rung in settings.benchmarks])
    return TOURNAMENT_FORMATS[settings.format](seeded, rules)


def private_paths(results: Path, entries: Iterable[Entry]) -> tuple[str, ...]:
    """As text, which is far quicker than paths to send with every game."""
    sources = {entry.source for entry in entries if not entry.built_in}
    paths = {results, cache_folder(), BUILT_IN_BOTS, *sources}
    return tuple(sorted(str(path.resolve()) for path in paths))
