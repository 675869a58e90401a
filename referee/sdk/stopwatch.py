"""The bot's own view of its clock."""

import math
import os
from time import perf_counter, process_time

_FRESH_FOR = 0.001


class Stopwatch:
    def __init__(self) -> None:
        self.limit = math.inf
        self._deadline = math.inf
        self._cpu_at_stop = process_time()

    def start(self, time_ms: int | None) -> None:
        self.limit = math.inf if time_ms is None else time_ms / 1000
        # Clearing up after the last move may have been frozen, and finished on this move's time.
        self._deadline = perf_counter() + self.limit - (process_time() - self._cpu_at_stop)

    def stop(self) -> None:
        """The move is being sent. Whatever the bot computes from now on counts for the next."""
        self._cpu_at_stop = process_time()

    def time_left(self) -> float:
        return self._deadline - perf_counter()


class FairStopwatch(Stopwatch):
    """The referee's measure: CPU time, or wall time less waiting for a core, whichever is more.

    Searches call `time_left` in their inner loop, so the kernel is asked once a millisecond at
    most, and in between all time counts.
    """

    def __init__(self) -> None:
        super().__init__()
        self._schedstat = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
        self._started = self._waited_at_start = self._stale_at = 0.0

    def start(self, time_ms: int | None) -> None:
        self.limit = math.inf if time_ms is None else time_ms / 1000
        self._started = perf_counter()
        self._waited_at_start = self._waited()
        self._stale_at = 0.0

    def time_left(self) -> float:
        now = perf_counter()
        if now > self._stale_at:
            # With child processes, waiting may be for those, so all of it is taken as charged.
            waited = 0 if _has_children() else self._waited() - self._waited_at_start
            used = max(process_time() - self._cpu_at_stop, now - self._started - waited)
            self._deadline = now + self.limit - used
            self._stale_at = now + _FRESH_FOR
        return self._deadline - now

    def _waited(self) -> float:
        return int(os.pread(self._schedstat, 64, 0).split()[1]) / 1e9


def _has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True
