"""The seam between the loop that knows what is due and whatever plays the games."""

from typing import NamedTuple, Protocol

from referee.arena.record import GameRecord
from referee.arena.spec import GameSpec
from referee.formats.base import Fixture
from referee.tournament.scene import Scene

TRIES = 3  # for a job that fails through no fault of a bot


class Job(NamedTuple):
    fixture: Fixture
    spec: GameSpec
    pace: float = 0  # the least time for which each position is shown


class Played(NamedTuple):
    fixture: Fixture
    record: GameRecord


class Failed(NamedTuple):
    """Through no fault of a bot."""

    fixture: Fixture
    reason: str


Event = Scene | Played | Failed


class Executor(Protocol):
    capacity: int

    def submit(self, job: Job) -> None:
        """Each job ends in one Played or Failed. At most `capacity` are under way."""

    def events(self, timeout: float) -> list[Event]:
        """What has happened, after waiting at most this long for a game to end."""
