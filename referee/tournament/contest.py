"""A contest as it stands: computed from the store, and brought up to date game by game.

The store holds only what was decided: settings, entries, finished games and rulings. `Contest`
makes an empty format from the first two, and feeds it the games in their stored order.
A game counts if both its bots are still the current ones, and the format says that it is due.
One that is not due is held back, since a later game may make it so. A new ruling starts all of
this again. Running, resuming, watching and auditing all work this way, so they cannot disagree.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from referee.arena import BotSpec, Ending, GameSpec, Limits
from referee.entries import Names
from referee.entries.display_names import author_names, entry_names
from referee.entries.own_files import held_to_own_code
from referee.entries.private_paths import private_paths
from referee.errors import InputError
from referee.execution.protections.causes import Cause
from referee.execution.protections.unguarded import unguarded_in
from referee.formats import Fixture, GameResult, League, LeagueKnockout
from referee.formats.lots import shuffled
from referee.formats.pairing import best_pairs
from referee.games import find_game
from referee.games.luck import derived, derived_seed
from referee.text import isolated, quoted
from referee.tournament.new_format import new_format
from referee.tournament.results.apply_rulings import CurrentEntries, Ruling
from referee.tournament.results.folders import find_results
from referee.tournament.results.saved_pairings import saved_pairs
from referee.tournament.results.store import Store
from referee.tournament.results.stored_game import GameSummary, StoredGame
from referee.tournament.standings import Standing, Tally, standings_of

if TYPE_CHECKING:
    from referee.formats.ratings import Ratings

_RECENT_GAMES = 30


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
        # Entries are numbered in this order, since the listed one may give their authors away.
        self.drawn = shuffled(list(self.entries), self.settings.seed)
        drawn = [self.entries[entry] for entry in self.drawn]
        self._names = {e: isolated(name) for e, name in entry_names(drawn, self.names).items()}
        self._own_names = entry_names(drawn, Names.OWN)
        self._private = private_paths(self.store.folder, [*stored, *drawn])

    @property
    def league(self) -> League | None:
        part = self.format.league if isinstance(self.format, LeagueKnockout) else self.format
        return part if isinstance(part, League) else None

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
        self.format.record(self._in_full(summary) if self.format.is_series else result)
        self._ratings = None
        self.game_ids[result.fixture] = summary.id
        self.recent.append(summary)
        if any(summary.at_fault):
            self.forfeits.append(summary)
        for seat, entry in enumerate(result.fixture[2:]):
            self._tallies[entry].add(summary, seat)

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
        entries, prizes = self.entries, self.settings.prizes
        return standings_of(self.format, entries, self.disqualified, self._tallies, prizes)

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
            seed=self.seed_of(fixture),
            events=self.settings.events,
            limits=self.settings.limits,
            private=self._private,
            luck=self.luck_of(fixture),
        )

    def luck_of(self, fixture: Fixture) -> str:
        """The same for both games of a pair, and new for a bot that replaces another."""
        if not self.settings.secret:
            return ""
        bots = [self.entries[entry] for entry in fixture[2:]]
        # A guest's process, or a person, would remember the first game.
        place = fixture[:2] if any(bot.program.guest for bot in bots) else fixture.pair
        return derived(self.settings.secret, *place, *sorted(bot.digest for bot in bots))

    def seed_of(self, fixture: Fixture) -> int:
        """In a hidden game no bot can work it out, unless the user gave it to repeat a game."""
        settings = self.settings
        if not self.game.is_hidden:
            return settings.seed_of(fixture)
        if not settings.kind.is_series or settings.margin:
            return derived_seed(self.luck_of(fixture), "seed", fixture.number)
        if fixture.number == 0:
            return settings.seed
        return derived_seed(str(settings.seed), *fixture[:2])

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
                held_to_own_code(bot, entry, is_marked=self.format.is_marked),
                odds=self.odds_of(entry_id),
                keep_alive=self.settings.keep_alive
                and not (entry.is_adapted or self.game.has_luck),
            )
        return self._bots[entry_id]


@contextmanager
def open_contest(results: Path, names: Names = Names.OWN) -> Iterator[Contest]:
    """To read it. `results` is the folder, or the target that was run."""
    with Store(find_results(results)) as store:
        yield Contest(store, names)
