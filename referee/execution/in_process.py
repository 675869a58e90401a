"""Plays jobs in this process, one at a time, for games that need the keyboard or the window."""

from referee.arena.game import Arena, Spectator
from referee.arena.guests import Keyboard
from referee.arena.remote_link import RemoteLink
from referee.execution.executor import Event, Job, Played


class InProcess:
    capacity = 1

    def __init__(
        self, keyboard: Keyboard, spectator: Spectator | None = None, link: RemoteLink | None = None
    ) -> None:
        self._link = link
        self._spectator = spectator
        self._keyboard = keyboard
        self._jobs: list[Job] = []

    def submit(self, job: Job) -> None:
        self._jobs.append(job)

    def events(self, timeout: float) -> list[Event]:
        job = self._jobs.pop()
        with Arena() as arena:
            record = arena.play_game(job.spec, self._spectator, self._keyboard, self._link)
        return [Played(job.key, record)]
