"""Checks each upload as `referee check` would, in a thread of its own."""

import queue
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError
from threading import Thread
from typing import Any

from referee.course.checking.checkup import CheckGame, CheckStatus, Checkup
from referee.course.checking.run import check_on
from referee.entries.toolchains import require_tools
from referee.errors import InputError, MachineError
from referee.execution.executor import Event, Job
from referee.ladder.ladder import CheckSoFar, Ladder
from referee.ladder.shelf import Shelf
from referee.ladder.teams import Version
from referee.tournament.settings import Settings

Describe = Callable[
    [Settings, Checkup], dict[str, Any]
]  # what is kept of a check, for its team to see


class Check:
    """To the check it is an executor. The ladder takes its jobs, and brings back their events."""

    capacity = 1000

    def __init__(self, ladder: Ladder, shelf: Shelf, version: Version, describe: Describe) -> None:
        self.version, self.under_way = version, 0
        self.jobs: deque[Job] = deque()
        self.outcome: tuple[bool, dict[str, Any]] | None = None  # whether it works, and why
        self._events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._so_far = ladder.checks[version] = CheckSoFar()
        self._shelf, self._describe = shelf, describe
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
            with self._shelf.borrow(self.version) as entry:
                require_tools([entry])
                (checkup,) = check_on(self._shelf.bench, [entry], self, self._note)
                self.outcome = (
                    checkup.status is not CheckStatus.FAILED,
                    self._describe(self._shelf.bench.settings, checkup),
                )
        except CancelledError:
            return
        except OSError as error:
            self._fail(f"Its files could not be unpacked: {error.strerror}.")
        except InputError as error:
            self._fail(str(error))
        except Exception as error:  # one upload must never stop the others
            cause = error if isinstance(error, MachineError) else repr(error)
            self._fail(f"The server could not check it, which may be no fault of yours: {cause}")

    def _fail(self, problem: str) -> None:
        self.outcome = False, {"problem": problem}

    def _note(self, game: CheckGame, _done: int, total: int) -> None:
        self._so_far.games.append(game)
        self._so_far.total = total
        self.version.team.revision += 1
