"""What /proc says of a thread or a process. Any of them may end while it is being read."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

TICK = 1 / os.sysconf("SC_CLK_TCK")


def read_proc(path: str) -> bytes:
    """Nothing, if the process is gone."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""
    try:
        return os.read(descriptor, 8192)
    except (ProcessLookupError, PermissionError):
        return b""
    finally:
        os.close(descriptor)


def state(thread: int) -> bytes:
    """R if it wants a core, S asleep, D waiting in the kernel, T stopped, and Z ended."""
    return read_proc(f"/proc/{thread}/task/{thread}/stat").rpartition(b") ")[2][:1]


def threads_of(process: int) -> list[int]:
    try:
        return [*map(int, os.listdir(f"/proc/{process}/task"))]  # noqa: PTH208
    except (FileNotFoundError, ProcessLookupError):
        return []


def is_in_timed_sleep(thread: int) -> bool:
    return b"nanosleep" in read_proc(f"/proc/{thread}/task/{thread}/wchan")


def last_ran(thread: int) -> float | None:
    """By the scheduler's clock, which is the core's own. Not every kernel tells."""
    with suppress(ProcessLookupError):
        stamp = read_proc(f"/proc/{thread}/task/{thread}/sched").partition(b"se.exec_start")[2]
        if (
            stamp
            and len(cores := os.sched_getaffinity(0)) == 1
            and os.sched_getaffinity(thread) == cores
        ):
            return float(stamp.split()[1]) / 1000
    return None


class Account(NamedTuple):
    parent: int
    faults: int
    # A process inherits these from each child that it waits for.
    childrens_faults: int
    childrens_cpu: float  # short by up to two ticks


def account_of(process: int) -> Account | None:
    fields = read_proc(f"/proc/{process}/stat").rpartition(b") ")[2].split(maxsplit=15)
    if not fields or fields[0] == b"X":
        return None
    parent, faults, childrens_faults, user, system = (int(fields[i]) for i in (1, 7, 8, 13, 14))
    return Account(parent, faults, childrens_faults, (user + system) * TICK)


class Threads:
    """The time that some threads have spent on a core, and waiting for one."""

    def __init__(self) -> None:
        self.ran: dict[int, int] = {}  # nanoseconds, as of the last `waited`
        self._files: dict[int, int] = {}
        self._waited: dict[int, int] = {}
        self._waited_by_ended = 0

    def __len__(self) -> int:
        return len(self._files)

    def __iter__(self) -> Iterator[int]:
        return iter(self._files)

    def __contains__(self, thread: int) -> bool:
        return thread in self._files

    def add(self, thread: int) -> None:
        with suppress(FileNotFoundError, ProcessLookupError):
            self._files[thread] = os.open(f"/proc/{thread}/task/{thread}/schedstat", os.O_RDONLY)
            self.ran[thread] = self._waited[thread] = 0

    def waited(self) -> float:
        for thread, file in list(self._files.items()):
            try:
                ran, waited, _ = os.pread(file, 64, 0).split()
                self.ran[thread], self._waited[thread] = int(ran), int(waited)
            except ProcessLookupError:
                os.close(self._files.pop(thread))
                del self.ran[thread]
                self._waited_by_ended += self._waited.pop(thread)
        return (self._waited_by_ended + sum(self._waited.values())) / 1e9

    def states(self) -> set[bytes]:
        """Only as far as the first that wants a core."""
        found = set()
        for thread in self._files:
            found.add(state(thread))
            if b"R" in found:
                break
        return found

    def close(self) -> None:
        while self._files:
            os.close(self._files.popitem()[1])
