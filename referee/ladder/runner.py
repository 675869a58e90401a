"""Keeps the cores busy: with checks first, and then with challenges and the ladder's own games."""

import math
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from itertools import count
from threading import Event as Flag
from typing import NamedTuple

from referee.errors import CourseError, InputError, MachineError
from referee.execution.executor import Event, Executor, Failed, Job, Played
from referee.execution.pool import LocalPool
from referee.execution.progress import GameProgress
from referee.formats.lots import nth_distinct
from referee.formats.match import Fixture
from referee.games.openings import Setup
from referee.ladder.checking import Check, Describe
from referee.ladder.ladder import Ladder
from referee.ladder.matchmaking import Matchmaker
from referee.ladder.teams import Version
from referee.ladder.unpacked import UnpackedVersions
from referee.tournament.blame import Blame

_BEAT = 0.05
_CHECK_GAMES_IN_A_ROW = 20  # then one of the ladder's, or a flood of uploads would freeze it
_RATING_SHARE, _LEAST_RATING_INTERVAL = 0.05, 0.25  # of a core; seconds
_REST, _REST_AFTER_A_FAILURE = 1, 5
# A game that is this slow to build or start gives up its place, so that it holds up no other team.
_SLOW_START, _SPARE_PLACES = 3, 4
_MOST_PAIRS = 100  # between two versions


class _Game(NamedTuple):
    versions: tuple[Version, Version]
    setup: Setup
    is_rated: bool


class LadderRunner:
    def __init__(
        self,
        ladder: Ladder,
        unpacked: UnpackedVersions,
        executor: Executor,
        describe: Describe,
        tell: Callable[[str], None],
    ) -> None:
        self._ladder, self._unpacked, self._executor = ladder, unpacked, executor
        self._describe, self._tell = describe, tell
        self._book = ladder.settings.book or (Setup(),)
        self._matchmaker = Matchmaker(2 * min(len(self._book), _MOST_PAIRS))
        self._checks: list[Check] = []
        self._next_games: deque[_Game] = deque()
        self._check_games: dict[Fixture, tuple[Check, Fixture]] = {}  # with the check's own name
        self._games: dict[Fixture, tuple[_Game, ExitStack]] = {}
        self._numbers = count()
        self._blame = Blame(bool(ladder.settings.openings))
        self._starting: dict[Fixture, float] = {}  # since when, until its bots are ready
        can_share = isinstance(executor, LocalPool) and ladder.settings.limits.clock == "fair"
        self._spare_places = _SPARE_PLACES * can_share
        self._told: set[str] = set()
        self._check_games_in_a_row = 0
        self._was_challenge = False
        self._rating_due = self._game_due = 0.0

    def run(self, stop: Flag) -> None:
        try:
            while not stop.is_set():
                if failure := self._ladder.store.failure:
                    raise failure
                self._end_checks()
                if not (closed := self._ladder.closed):
                    self._begin_checks()
                    self._fill()
                self._ladder.activity = "closed" if closed else self._activity()
                for event in self._executor.events(_BEAT):
                    self._take(event)
                self._rate()
        finally:
            for check in self._checks:
                check.bring(None)

    def _activity(self) -> str:
        if not self._executor.capacity:
            return "waiting"
        return "checking" if self._checks else "playing" if self._games else "resting"

    def _begin_checks(self) -> None:
        """More at once than there are cores, so that a slow bot holds up no other team."""
        room = 2 * self._executor.capacity + len(self._slow_starts()) - len(self._checks)
        busy = {check.version.team for check in self._checks}
        waiting = [v for v in self._ladder.queue.next_of_each_team() if v.team not in busy]
        for version in waiting[: max(room, 0)]:
            check = Check(self._ladder, self._unpacked, version, self._describe, self._blame)
            self._checks.append(check)

    def _end_checks(self) -> None:
        for check in [check for check in self._checks if check.outcome or check.trouble]:
            if check.outcome:
                self._ladder.end_check(check.version, *check.outcome)
            elif check.version.has_files:
                self._put_off(check.version, check.trouble)
            self._checks.remove(check)
            del self._ladder.checks[check.version]

    def _put_off(self, version: Version, error: Exception | None) -> None:
        is_known = isinstance(error, InputError | MachineError | OSError)
        cause = str(error) if is_known else f"A bug in the referee: {error!r}"
        self._ladder.put_off_check(version, cause, isinstance(error, CourseError))
        if (
            note := f"Version {version.number} of {version.team.entry} must wait. {cause}"
        ) not in self._told:
            self._told.add(note)
            self._tell(note)

    def _slow_starts(self) -> list[Fixture]:
        now = time.monotonic()
        slow = [fixture for fixture, since in self._starting.items() if now - since > _SLOW_START]
        return slow[: self._spare_places]

    def _fill(self) -> None:
        slow = self._slow_starts()
        held_up = {self._check_games[each][0] for each in slow if each in self._check_games}
        checks = [check for check in self._checks if check not in held_up]
        while len(self._games) + len(self._check_games) < self._executor.capacity + len(slow):
            is_overdue = self._check_games_in_a_row >= _CHECK_GAMES_IN_A_ROW and not self._games
            if (is_overdue or not checks) and self._start_game():
                self._check_games_in_a_row = 0
            elif ready := [check for check in self._checks if check.jobs and check in checks]:
                self._start_check_game(min(ready, key=lambda check: check.under_way))
            else:
                return

    def _start_check_game(self, check: Check) -> None:
        job, fixture = check.jobs.popleft(), self._new_fixture()
        check.under_way += 1
        self._check_games_in_a_row += 1
        self._checks.append(self._checks.pop(self._checks.index(check)))  # so they take turns
        self._check_games[fixture] = check, job.fixture
        self._executor.submit(job._replace(fixture=fixture))

    def _start_game(self) -> bool:
        if not (game := self._next_game()):
            return False
        borrowed, bench = ExitStack(), self._unpacked.bench
        first, second = (
            replace(bench.bot(borrowed.enter_context(self._unpacked.borrow(v))), id=v.team.entry)
            for v in game.versions
        )
        start, opening = game.setup
        spec = bench.spec(first, second, opening, start=start)
        spec = replace(spec, bots=(first, second), seed=secrets.randbelow(2**31))
        self._games[fixture := self._new_fixture()] = game, borrowed
        self._executor.submit(Job(fixture, spec))
        return True

    def _next_game(self) -> _Game | None:
        if time.monotonic() < self._game_due:
            return None
        while self._next_games or self._plan_pair():
            game = self._next_games.popleft()
            if all(map(self._may_play, game.versions)):
                return game
        return None

    def _may_play(self, version: Version) -> bool:
        """Not until it has passed under the course as that is now, whose adapter may be broken."""
        return version.team.playing is version and version not in self._ladder.queue

    def _plan_pair(self) -> bool:
        """Challenges take turns with the ladder's own games, where it has any."""
        pair, is_challenge = None, not self._was_challenge
        for is_challenge in (not self._was_challenge, self._was_challenge):
            if pair := self._challenge() if is_challenge else self._most_telling():
                break
        if not pair:
            return False
        self._was_challenge, book = is_challenge, self._book
        turn = self._ladder.standings.meetings(*pair) // 2
        turn += sum(set(game.versions) == set(pair) for game, _ in self._games.values())
        index = nth_distinct(len(book), turn, 0, *sorted(version.id for version in pair))
        setup = secrets.choice(book) if is_challenge else book[index]
        self._next_games += (_Game(seats, setup, not is_challenge) for seats in (pair, pair[::-1]))
        return True

    def _challenge(self) -> tuple[Version, Version] | None:
        while self._ladder.challenges:
            team, other = self._ladder.challenges.popleft()
            if (own := team.playing) and (theirs := other.playing):
                return own, theirs
        return None

    def _most_telling(self) -> tuple[Version, Version] | None:
        """No version gets more than its share of the cores, however slow it is."""
        table, versions = self._ladder.standings.table, self._ladder.store.versions
        load = Counter(v.id for game, _ in self._games.values() for v in game.versions)
        share = 2 * math.ceil(self._executor.capacity / max(len(table.ids), 1))
        busy = {n for n in table.ids if load[n] >= share or not self._may_play(versions[n])}
        pair = self._matchmaker.choose(table, {n: versions[n].games for n in table.ids}, busy)
        if not (pair or self._games or self._ladder.challenges):
            self._game_due = time.monotonic() + _REST
        return pair and (versions[pair[0]], versions[pair[1]])

    def _new_fixture(self) -> Fixture:
        fixture = Fixture("ladder", 2 * next(self._numbers), "", "")
        self._starting[fixture] = time.monotonic()
        return fixture

    def _take(self, event: Event) -> None:
        if not isinstance(event, GameProgress) or event.to_move is not None:
            self._starting.pop(event.fixture, None)
        if isinstance(event, GameProgress):
            return
        if event.fixture in self._check_games:
            check, own = self._check_games.pop(event.fixture)
            check.under_way -= 1
            check.bring(event._replace(fixture=own))
            return
        game, borrowed = self._games.pop(event.fixture)
        borrowed.close()
        if isinstance(event, Played):
            self._ladder.standings.add_game(game.versions, event.record, game.is_rated)
        elif isinstance(event, Failed):
            self._tell(f"A game was dropped, and no bot is blamed. {event.reason}")
            self._game_due = time.monotonic() + _REST_AFTER_A_FAILURE
        else:
            self._next_games.append(game)

    def _rate(self) -> None:
        if (now := time.monotonic()) >= self._rating_due:
            before = time.thread_time()
            self._ladder.standings.rate()
            self._unpacked.tidy()
            cost = time.thread_time() - before
            self._rating_due = now + max(_LEAST_RATING_INTERVAL, cost / _RATING_SHARE)
