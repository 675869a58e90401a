"""The arithmetic of the clock. Reading it is the host's job.

A bot is charged its CPU time and its sleep, and not its waits for a core. The kernel reports CPU
time and waits. Sleep is the wall time that is left over.

Threads that wait together each report that wait, and the surplus could hide later sleep. So a move
is cut into spans, at each reading that finds the bot at rest, and each span is charged apart.
A meter that reports no CPU time and no waits makes this the wall clock.
"""

from time import perf_counter
from typing import NamedTuple

WALL_CAP_FACTOR = 15
LEAST_SHARE = 2 / WALL_CAP_FACTOR  # of a core; a machine that offers less is swamped
INSTANT, _LONGEST_INSTANT = 0.0005, 0.003
_PAUSE = 1.0  # a referee this late was not just busy


def wall_cap_for(limit: float) -> float:
    """The wall time after which the referee asks why a move is taking so long."""
    return WALL_CAP_FACTOR * limit + 2


def instant_for(free: float) -> float:
    """So short a part of the free time that it may be charged in full, waits and all."""
    return _LONGEST_INSTANT if free >= 100 * _LONGEST_INSTANT else INSTANT


class Reading(NamedTuple):
    """Running totals in seconds, and then how the bot is now."""

    wall: float  # less the pauses
    cpu: float = 0.0
    waited: float = 0.0
    paused: float = 0.0  # while the referee itself was stopped
    gaps: int = 0  # changes whenever `waited` may have missed something
    # The kernel reports a wait only when it ends, so `waited` is complete only for a bot at rest.
    resting: bool = True
    asleep_for: float = 0.0  # how long all of it has certainly been at rest
    nap: float = 0.0  # how long the thread that must answer has been in one timed sleep
    unbilled: float = 0.0  # CPU time that may have been used, and be reported later


class MoveClock:
    def __init__(self, start: Reading, allowed: float, grace: float = 0.0) -> None:
        self.allowed = allowed
        self.limit = allowed + grace
        self.unwatched = 0.0  # CPU time used in a pause just before the latest reading
        self._start = self._span_start = self._latest = start
        self._settled = self._longest_nap = 0.0
        self._has_rested = False

    def update(self, reading: Reading) -> None:
        first, before, self._latest = self._span_start, self._latest, reading
        extra_cpu = (reading.cpu - before.cpu) - (reading.wall - before.wall)
        self.unwatched = max(extra_cpu, 0) if reading.paused > before.paused else 0
        self._longest_nap = max(self._longest_nap, reading.nap)
        self._has_rested |= reading.resting
        # A span stays open for the waits still to be reported, if they can show any sleep.
        if reading.resting or not self._has_rested or reading.gaps != first.gaps:
            cpu, wall = reading.cpu - first.cpu, reading.wall - first.wall
            seen = max(cpu, min(cpu + reading.asleep_for, wall))
            self._settled += max(seen, self._unexcused if reading.resting else 0)
            self._span_start = reading

    @property
    def wall(self) -> float:
        return self._latest.wall - self._start.wall

    @property
    def cpu(self) -> float:
        return self._latest.cpu - self._start.cpu

    @property
    def paused(self) -> float:
        return self._latest.paused - self._start.paused

    @property
    def charged(self) -> float:
        """No later reading can excuse any of this."""
        return max(self._settled + self._latest.cpu - self._span_start.cpu, self._longest_nap)

    @property
    def is_late(self) -> bool:
        return self.charged > self.limit

    @property
    def time_left(self) -> float:
        """What the bot is told. It allows for all that a later reading may add for the time until
        now, and it runs out before the wall cap."""
        at_most = max(self.charged, self._settled + self._unexcused) + self._latest.unbilled
        return self.allowed - max(at_most, self.wall / WALL_CAP_FACTOR)

    @property
    def _unexcused(self) -> float:
        first, last = self._span_start, self._latest
        if last.gaps != first.gaps:
            return 0
        return (last.wall - first.wall) - (last.waited - first.waited)


class Meter:
    """Reads the wall clock. The fair meter extends this."""

    def __init__(self) -> None:
        self._lap_at = perf_counter()
        self._paused = 0.0

    def start(self, instant: float = INSTANT) -> Reading:
        """A move that is as quick as `instant` needs no close reading."""
        self._lap_at = perf_counter()
        return self.read(answered=True)

    def read(self, answered: bool) -> Reading:
        self.lap(0, held_up_bot=False)
        return Reading(self._lap_at - self._paused, paused=self._paused)

    def lap(self, wait: float, held_up_bot: bool) -> None:
        """The referee is back from a wait of at most this long.

        `held_up_bot` says that any delay of its own since the last lap delayed the bot's move.
        """
        before, self._lap_at = self._lap_at, perf_counter()
        if self._lap_at - before - wait > _PAUSE:
            self._paused += self._lap_at - before

    def skip(self) -> None:
        """The referee has kept the bot frozen since the last lap."""
        before, self._lap_at = self._lap_at, perf_counter()
        self._paused += self._lap_at - before

    def core_share(self) -> float:
        """How much of the bot's core a busy process gets."""
        return 1.0

    def close(self) -> None:
        pass
