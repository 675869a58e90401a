"""The arithmetic of the clock. Reading it is the host's job.

A bot is charged the greater of its CPU time and the wall time less the time spent waiting for a
core. A move is cut into spans at each moment when the bot is seen at rest, and each span is
charged apart. So waiting that is counted twice, by threads that wait together, cannot pay for
time spent asleep. A meter that reports no CPU and no waiting makes this the wall clock.
"""

from time import perf_counter
from typing import NamedTuple

WALL_CAP_FACTOR = 15


def wall_cap_for(limit: float) -> float:
    """The wall time after which the referee asks why a move is taking so long."""
    return WALL_CAP_FACTOR * limit + 2


class Reading(NamedTuple):
    """Running totals, in seconds."""

    wall: float
    cpu: float = 0.0
    waited: float = 0.0
    # The kernel reports a wait only when it ends, so `waited` is complete only for a bot at rest.
    resting: bool = True
    asleep_for: float = 0.0  # how long it has certainly been at rest; not a running total


class MoveClock:
    def __init__(self, start: Reading, allowed: float, grace: float = 0.0) -> None:
        self.allowed = allowed
        self.limit = allowed + grace
        self._start = self._span_start = self._latest = start
        self._settled = 0.0

    def update(self, reading: Reading) -> None:
        self._latest = reading
        if reading.resting:
            self._settled = self.charged
            self._span_start = reading

    @property
    def wall(self) -> float:
        return self._latest.wall - self._start.wall

    @property
    def cpu(self) -> float:
        return self._latest.cpu - self._start.cpu

    @property
    def charged(self) -> float:
        """Final once the bot has answered. Before that, it may include waiting not yet reported."""
        first, last = self._span_start, self._latest
        unexcused = (last.wall - first.wall) - (last.waited - first.waited)
        asleep = min(last.asleep_for, last.wall - first.wall)
        return self._settled + max(last.cpu - first.cpu + asleep, unexcused)

    @property
    def certain(self) -> float:
        """The part of the charge that no later reading can excuse."""
        return self._settled + self._latest.cpu - self._span_start.cpu

    @property
    def is_late(self) -> bool:
        return self.charged > self.limit


class Meter:
    """Reads the wall clock. The fair meter extends this."""

    def start(self) -> Reading:
        return self.read(answered=True)

    def read(self, answered: bool) -> Reading:
        return Reading(perf_counter())

    def lap(self, pause: float, held_up_bot: bool) -> None:
        """The referee is back from a pause of at most this long.

        `held_up_bot` says that any wait of its own since the last lap delayed the bot's move.
        """

    def is_overloaded(self, least_share: float) -> bool:
        """Whether a busy process gets less than this share of the bot's core."""
        return False

    def close(self) -> None:
        pass
