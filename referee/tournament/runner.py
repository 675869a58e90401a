"""The loop that plays what is due, and saves each game as it ends."""

import math
import time
from collections.abc import Generator

from referee.arena import GameSpec
from referee.execution import (
    Executor,
    Failed,
    Job,
    LiveGame,
    LocalPool,
    Lost,
    Played,
    RunProgress,
    carry_out,
)
from referee.execution.retries import Retries
from referee.formats import Fixture, LeagueKnockout
from referee.tournament.blame import Blame, Fault
from referee.tournament.contest import Contest
from referee.tournament.feed import Publisher
from referee.tournament.forecast import waves
from referee.tournament.on_cluster import in_turns, submit_turn
from referee.tournament.pacing import Pacing

BEAT = 0.1
_PLIES_FOR_AN_ESTIMATE = 8


class Runner:
    def __init__(
        self, contest: Contest, executor: Executor, pace: float = 0, stop_after_league: bool = False
    ) -> None:
        self._stop_after_league = stop_after_league
        self._contest = contest
        self._executor = executor
        self.pacing = Pacing(pace)
        self._pace = pace  # as the games under way were told
        self._started_at: dict[Fixture, float] = {}
        self._spots: dict[Fixture, int] = {}
        self._rulings_at_start: dict[Fixture, int] = {}
        self._games: list[LiveGame | None] = []
        self._retries = Retries(contest.settings.openings.may_join)
        self._blame = Blame(contest.settings.openings.may_join)
        self._specs: dict[Fixture, GameSpec] = {}  # of the games under way
        self._in_doubt: list[tuple[Played, list[Fault]]] = []  # which keep their spots
        self._seconds_played = 0.0
        self._plies_played = 0

    def play(self) -> Generator[RunProgress, None, None]:
        """Play to the end, yielding the live state about every beat and after every game."""
        with Publisher(self._contest.store.folder) as feed:
            while not self._is_done():
                began, is_paused = time.monotonic(), self.pacing.is_paused
                self._pass_on_pace()
                if self._in_doubt and len(self._in_doubt) == len(self._spots):
                    self._settle_doubts()
                if not (is_paused or self._in_doubt):
                    self._start_due_games()
                has_workers = self._executor.capacity > 0
                live = RunProgress(list(self._games), self._seconds_left(), has_workers, is_paused)
                feed.publish(live)
                yield live
                for event in self._executor.events(BEAT):
                    if isinstance(event, Played):
                        self._take(event)
                    elif isinstance(event, Failed | Lost):
                        self._retry(event)
                    elif event.key in self._spots:
                        self._games[self._spots[event.key]] = event
                self._contest.refresh()  # the instructor may have made a ruling
                for fixture in self._started_at if is_paused else ():  # or the forecast would grow
                    self._started_at[fixture] += time.monotonic() - began

    def _pass_on_pace(self) -> None:
        """On a cluster, the games under way go on as they began."""
        pace = math.inf if self.pacing.is_paused else self.pacing.pace
        if pace != self._pace and isinstance(self._executor, LocalPool):
            self._executor.set_pace(pace)
        self._pace = pace

    def _is_done(self) -> bool:
        format_ = self._contest.format
        if self._stop_after_league and isinstance(format_, LeagueKnockout):
            return format_.league.finished
        return format_.finished

    def _start_due_games(self) -> None:
        capacity, taken = self._executor.capacity, set(self._spots.values())
        free = sorted(set(range(capacity)) - taken)[: max(capacity - len(taken), 0)]
        waiting = (fixture for fixture in self._contest.format.due() if fixture not in self._spots)
        for spot, fixtures in zip(free, in_turns(self._executor, waiting), strict=False):
            jobs = [Job(fixture, self._spec(fixture), self.pacing.pace) for fixture in fixtures]
            self._games += [None] * (spot + 1 - len(self._games))
            for job in jobs:
                self._spots[job.key], self._specs[job.key] = spot, job.spec
                self._rulings_at_start[job.key] = len(self._contest.rulings)
                self._started_at[job.key] = time.monotonic()
            submit_turn(self._executor, self._contest, jobs)
        # A finished game stays on show until the next one in its spot appears, if there is one.
        for spot in set(range(len(self._games))) - set(self._spots.values()):
            self._games[spot] = None

    def _spec(self, fixture: Fixture) -> GameSpec:
        """Tries go by the number of rulings too, since one may make a fixture another game."""
        key = fixture, len(self._contest.rulings)
        return self._retries.next_try(key, self._contest.spec(fixture))

    def _shares_its_spot(self, fixture: Fixture) -> bool:
        return self._spots.get(fixture.partner) == self._spots[fixture]

    def _vacate(self, fixture: Fixture) -> float:
        """For how long its spot was taken, once that is free."""
        seconds = time.monotonic() - self._started_at.pop(fixture)
        is_free = not self._shares_its_spot(fixture)
        del self._spots[fixture], self._specs[fixture]
        return seconds if is_free else 0

    def _take(self, played: Played) -> None:
        """A forfeit is stored only once it is known to be the student's."""
        contest, (fixture, record) = self._contest, played
        doubts = (
            self._blame.doubts(contest.entries[entry], self._specs[fixture], record, color)
            for color, entry in record.players.items()
        )
        if contest.format.is_marked and (faults := list(filter(None, doubts))):
            self._in_doubt.append((played, faults))
        else:
            self._save(played)

    def _settle_doubts(self) -> None:
        contest = self._contest
        for played, faults in self._in_doubt:
            for fault in faults:
                others = ((entry, contest.bot(entry.id)) for entry in contest.current.playing())
                carry_out(self._executor, self._blame.settle(fault, others))
            self._save(played)
        self._in_doubt = []

    def _save(self, played: Played) -> None:
        contest = self._contest
        rulings = self._rulings_at_start.pop(played.key)
        # A game that ended just before may have settled a series.
        if not (contest.format.is_series and contest.format.finished):
            contest.add_game(contest.store.add_game(*played, rulings).summary)
        duration = self._vacate(played.key)
        if played.record.fault is None:
            self._seconds_played += duration
            self._plies_played += len(played.record.all_moves)

    def _retry(self, failed: Failed | Lost) -> None:
        self._vacate(fixture := failed.key)
        game = f"game between {fixture.first} and {fixture.second}"
        self._retries.note((fixture, self._rulings_at_start[fixture]), failed, game)

    def _seconds_left(self) -> float | None:
        shown = [progress for progress in self._games if progress and progress.key in self._spots]
        second_halves = sum(s.key.number % 2 for s in shown if self._shares_its_spot(s.key))
        under_way = sum(s.plies for s in shown) + second_halves * self._contest.game.typical_plies
        plies = self._plies_played + under_way
        if plies < _PLIES_FOR_AN_ESTIMATE:
            return None
        now = time.monotonic()
        seconds = self._seconds_played + sum(now - self._started_at[s.key] for s in shown)
        contest, jobs = self._contest, max(self._executor.capacity, 1)
        games = waves(contest.settings, contest.format.games_left(), jobs)
        plies_left = games * contest.game.typical_plies - under_way / max(len(shown), 1)
        return max(plies_left, 0) * seconds / plies
