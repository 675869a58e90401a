"""Holds a running bot to its limits of memory, processes and scratch space."""

from collections.abc import Callable
from time import perf_counter, thread_time

import psutil

from referee.arena.hosts.base import MAX_PROCESSES, MAX_THREADS, BotProcess
from referee.arena.record import Ending
from referee.arena.scratch import MAX_FILES, Scratch
from referee.arena.spec import Limits
from referee.arena.verdicts import Forfeit
from referee.protocol.codec import ProtocolError

MB = 1 << 20
_FLOOD_BYTES = 12 * MB


class _Rationed:
    """A check that runs as often as asked, but never takes more than a twentieth of the core."""

    def __init__(self, check: Callable[[], None], interval: float) -> None:
        self._check = check
        self._interval = interval
        self._due = perf_counter() + interval

    def __call__(self, now: float) -> None:
        if now >= self._due:
            before = thread_time()
            self._check()
            self._due = now + max(self._interval, 20 * (thread_time() - before))


class LimitGuard:
    def __init__(self, process: BotProcess, scratch: Scratch, limits: Limits) -> None:
        self._process = process
        self._scratch = scratch
        self._limits = limits
        self.peak_memory = 0
        self._checks = (_Rationed(self.check_footprint, 0.008), _Rationed(self.check_scratch, 0.08))

    def check(self) -> None:
        now = perf_counter()
        for check in self._checks:
            check(now)

    def check_footprint(self) -> None:
        memory, processes, threads = self._process.footprint()
        self.peak_memory = max(self.peak_memory, memory)
        for used, allowed, unit in (
            (processes, MAX_PROCESSES, "processes"),
            (threads, MAX_THREADS, "threads"),
            (memory // MB, self._limits.memory_mb, "MB of memory"),
        ):
            if used > allowed:
                raise Forfeit(Ending.LIMIT, f"{used:,} {unit} used, {allowed:,} allowed")

    def check_scratch(self) -> None:
        size = self._scratch.size()
        if size is None:
            reason = f"it made over {MAX_FILES:,} files, or folders too deep or closed to be listed"
            raise Forfeit(Ending.LIMIT, reason)
        used, allowed = (size + self._process.unlinked_bytes()) // MB, self._limits.scratch_mb
        if used >= allowed:
            raise Forfeit(Ending.LIMIT, f"it filled its {allowed:,} MB of space for files")


class FloodGuard:
    """ZeroMQ buffers an unfinished message without bound, so the referee watches its own size.

    Only the bot on move is running, so what arrives during its move is its own.
    """

    def __init__(self) -> None:
        self._referee = psutil.Process()
        self._size: int | None = None
        self._growth = 0

    def begin_move(self) -> None:
        self._size = None

    def check(self) -> None:
        size = self._referee.memory_info().rss
        self._growth += size - (self._size or size)
        self._size = size
        if self._growth > _FLOOD_BYTES:
            raise ProtocolError(f"sent over {_FLOOD_BYTES // MB} MB without finishing a message")
