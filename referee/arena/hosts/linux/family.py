"""Follows every thread and process in a bot's process group, through /proc.

Linux has no cheap list of a group's members. But ids are given out in order, and /proc/loadavg
has the latest one, so usually there is nothing new, or only a few ids to try.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from time import clock_gettime, perf_counter

from referee.arena.hosts.base import MAX_THREADS
from referee.arena.hosts.linux.kernel import cpu_clock

_FULL_SEARCH_EVERY = 0.5
_MOST_IDS_TO_TRY = 1000
_MOST_FOLLOWED = 2 * MAX_THREADS
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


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


def _state(thread: int) -> bytes:
    return read_proc(f"/proc/{thread}/task/{thread}/stat").rpartition(b") ")[2][:1]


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


class Threads:
    """The time that some threads have spent waiting for a core."""

    def __init__(self) -> None:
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
            self._waited[thread] = 0

    def waited(self) -> float:
        for thread, file in list(self._files.items()):
            try:
                self._waited[thread] = int(os.pread(file, 64, 0).split()[1])
            except ProcessLookupError:
                os.close(self._files.pop(thread))
                self._waited_by_ended += self._waited.pop(thread)
        return (self._waited_by_ended + sum(self._waited.values())) / 1e9

    def any_runnable(self) -> bool:
        return any(_state(thread) == b"R" for thread in self._files)

    def close(self) -> None:
        while self._files:
            os.close(self._files.popitem()[1])


class Family:
    def __init__(self, leader: int) -> None:
        self.threads = Threads()
        self.processes: dict[int, float] = {}  # with the CPU time of each, when last seen
        self.ended = 0
        self.leader = leader
        self._cpu_of_ended = 0.0
        self._load = os.open("/proc/loadavg", os.O_RDONLY)
        self._tried_twice = self._tried = leader - 1
        self._full_search_due = perf_counter() + _FULL_SEARCH_EVERY

    def find_new_members(self) -> None:
        latest = int(os.pread(self._load, 128, 0).rpartition(b" ")[2])
        now = perf_counter()
        if now > self._full_search_due or not 0 <= latest - self._tried_twice < _MOST_IDS_TO_TRY:
            self._full_search_due = now + _FULL_SEARCH_EVERY
            self._adopt(self._all_threads())
        elif latest > self._tried_twice:
            # Each id is tried twice, as it is given out a moment before its thread can be seen.
            self._adopt(filter(self._is_member, range(self._tried_twice + 1, latest + 1)))
        self._tried_twice, self._tried = self._tried, latest

    def cpu(self) -> float:
        for process in list(self.processes):
            try:
                self.processes[process] = clock_gettime(cpu_clock(process))
            except OSError:
                self._cpu_of_ended += self.processes.pop(process)
                self.ended += 1
        return self._cpu_of_ended + sum(self.processes.values())

    def forget_ended(self) -> None:
        self.cpu()
        self.threads.waited()

    def zombies(self) -> int:
        """Orphans stay as zombies until the game ends, which keeps their CPU time readable."""
        return sum(_state(process) == b"Z" for process in self.processes)

    def memory(self, exact_above: int) -> int:
        """Forks share pages. Counting those once is slow, so it is done only when it matters."""
        resident = {
            process: int((read_proc(f"/proc/{process}/statm") or b"0 0").split()[1]) * _PAGE_BYTES
            for process in self.processes
        }
        if len(resident) > 1 and sum(resident.values()) > exact_above:
            for process in resident:
                if share := read_proc(f"/proc/{process}/smaps_rollup").partition(b"\nPss:")[2]:
                    resident[process] = int(share.split()[0]) * 1024
        return sum(resident.values())

    def unlinked_bytes(self) -> int:
        sizes = {}
        for process in self.processes:
            with suppress(OSError), os.scandir(f"/proc/{process}/fd") as descriptors:
                for descriptor in descriptors:
                    with suppress(OSError):
                        if (status := descriptor.stat()).st_nlink == 0:
                            sizes[status.st_ino] = status.st_size
        return sum(sizes.values())

    def close(self) -> None:
        self.threads.close()
        os.close(self._load)

    def _is_member(self, thread: int) -> bool:
        try:
            return os.getpgid(thread) == self.leader
        except (ProcessLookupError, PermissionError):
            return False

    def _all_threads(self) -> Iterator[int]:
        processes = (int(name) for name in os.listdir("/proc") if name.isdigit())  # noqa: PTH208
        for process in filter(self._is_member, processes):
            with suppress(FileNotFoundError, ProcessLookupError):
                yield from map(int, os.listdir(f"/proc/{process}/task"))  # noqa: PTH208

    def _adopt(self, threads: Iterable[int]) -> None:
        for thread in threads:
            if thread not in self.threads and len(self.threads) < _MOST_FOLLOWED:
                self.threads.add(thread)
                with suppress(OSError):  # only a process's first thread has this clock
                    self.processes[thread] = clock_gettime(cpu_clock(thread))
