"""Plays jobs in this process, one at a time, for games that need the keyboard."""

from referee.arena.game import Arena
from referee.arena.guests import Keyboard
from referee.tournament.executor import Event, Job, Played


class InPerson:
    capacity = 1

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._jobs: list[Job] = []

    def submit(self, job: Job) -> None:
        self._jobs.append(job)

    def events(self, timeout: float) -> list[Event]:
        job = self._jobs.pop()
        with Arena() as arena:
            return [Played(job.fixture, arena.play_game(job.spec, keyboard=self._keyboard))]
