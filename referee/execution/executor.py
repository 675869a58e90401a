"""The seam between the loop that knows what is due and whatever plays the games."""

from typing import Any, NamedTuple, Protocol, runtime_checkable

from referee.arena import GameRecord, GameSpec, MoveRecord
from referee.execution.progress import GameProgress

Key = Any  # whatever tells a job from the others, if it can be hashed and pickled


class Job(NamedTuple):
    key: Key
    spec: GameSpec
    pace: float = 0  # the least time for which each position is shown


class Played(NamedTuple):
    key: Key
    record: GameRecord


class Failed(NamedTuple):
    """Through no fault of a bot."""

    key: Key
    reason: str
    moves: tuple[MoveRecord, ...] = ()  # as far as the game had got
    is_the_games_fault: bool = False  # so another try would not help


class Lost(NamedTuple):
    """With its worker, or with the other game of its pair. That uses up none of its tries."""

    key: Key


Event = GameProgress[Key] | Played | Failed | Lost


class Executor(Protocol):
    @property
    def capacity(self) -> int:
        """It may change, and may be 0 for a while."""

    def submit(self, job: Job) -> None:
        """Each job ends in one Played, Failed or Lost. At most `capacity` are under way."""

    def events(self, timeout: float) -> list[Event]:
        """What has happened, after waiting at most this long for a game to end."""


@runtime_checkable
class PairExecutor(Protocol):
    def submit_pair(self, jobs: list[Job], machine: str | None) -> None:
        """They take one place, one after the other, and either all are Played or none is.

        `machine` is where the pair's other game was played, if only one is left.
        """
