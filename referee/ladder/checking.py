"""Checks each upload as `referee check` would, in a thread of its own."""

import queue
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from threading import Thread
from typing import Any

from referee.entries.entry import Entry
from referee.entries.toolchains import require_tools
from referee.execution.executor import Event, Job
from referee.ladder.ladder import CheckSoFar, Ladder
from referee.ladder.teams import Version
from referee.ladder.unpacked import UnpackedVersions
from referee.practice.checking.checkup import CheckGame, CheckStatus, Checkup
from referee.practice.checking.run import check_on
from referee.submissions.importing.run import BAD_NAMES
from referee.tournament.blame import Blame
from referee.tournament.settings import Settings

Describe = Callable[
    [Settings, Checkup], dict[str, Any]
]  # what is kept of a check, for its team to see


class Check:
    """To the check it is an executor. The ladder takes its jobs, and brings back their events."""

    capacity = 1000

    def __init__(
        self,
        ladder: Ladder,
        unpacked: UnpackedVersions,
        version: Version,
        describe: Describe,
        blame: Blame,
    ) -> None:
        self.version, self.under_way = version, 0
        self.jobs: deque[Job] = deque()
        self.outcome: tuple[bool, dict[str, Any]] | None = None  # whether it works, and why
        self.trouble: Exception | None = None  # in place of that, if the fault is not the team's
        self._events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._so_far = ladder.checks[version] = CheckSoFar()
        self._ladder, self._unpacked, self._describe, self._blame = (
            ladder,
            unpacked,
            describe,
            blame,
        )
        Thread(target=self._run, daemon=True).start()

    def submit(self, job: Job) -> None:
        self.jobs.append(job)

    def events(self, timeout: float) -> list[Event]:
        if (event := self._events.get()) is None:
            raise CancelledError
        return [event]

    def bring(self, event: Event | None) -> None:
        """None ends the check, with no outcome."""
        self._events.put(event)

    def _run(self) -> None:
        try:
            with ExitStack() as borrowed:
                self.outcome = self._check(borrowed)
        except CancelledError:
            return
        except Exception as error:  # one upload must never stop the others
            self.trouble = error

    def _check(self, borrowed: ExitStack) -> tuple[bool, dict[str, Any]]:
        def classmates() -> Iterator[Entry]:
            for team in list(self._ladder.store.teams.values()):
                if team.playing and team.playing is not self.version:
                    yield borrowed.enter_context(self._unpacked.borrow(team.playing))

        try:
            entry, bench = (
                borrowed.enter_context(self._unpacked.borrow(self.version)),
                self._unpacked.bench,
            )
        except OSError as error:
            if error.errno not in BAD_NAMES:
                raise
            return False, {"problem": f"Its files could not be unpacked: {error.strerror}."}
        require_tools([entry])
        (checkup,) = check_on(bench, [entry], self, self._note, self._blame, classmates)
        return checkup.status is not CheckStatus.FAILED, self._describe(bench.settings, checkup)

    def _note(self, game: CheckGame, _done: int, total: int) -> None:
        self._so_far.games.append(game)
        self._so_far.total = total
        self.version.team.revision += 1
