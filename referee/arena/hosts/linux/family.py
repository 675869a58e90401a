"""Follows every thread and process in a bot's process group, through /proc.

Linux has no cheap list of a group's members. But ids are given out in order, and /proc/loadavg
has the latest one, so usually there is nothing new, or only a few ids to try.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from time import clock_gettime_ns, perf_counter

from referee.arena.hosts.base import MAX_THREADS
from referee.arena.hosts.linux import proc
from referee.arena.hosts.linux.kernel import cpu_clock

_FULL_SEARCH_EVERY = 0.5
_MOST_IDS_TO_TRY = 1000
_MOST_FOLLOWED = 2 * MAX_THREADS
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


class Family:
    def __init__(self, leader: int) -> None:
        self.threads = proc.Threads()
        self.processes: dict[int, int] = {}  # with the CPU nanoseconds of each, when last seen
        self.started = self.ended = 0
        self.childrens_faults = 0  # changes whenever a member waits for a child, seen or not
        self.hides_children = False  # some ended without leaving their CPU time to anyone
        self.leader = leader
        self._cpu_of_ended = 0.0
        self._parents: dict[
            int, tuple[int, proc.Account]
        ] = {}  # as they were while the child lived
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
                self.processes[process] = clock_gettime_ns(cpu_clock(process))
            except OSError:
                self._note_end(process)
        return self._cpu_of_ended + sum(self.processes.values()) / 1e9

    def count_children(self) -> None:
        """Adds to `cpu` what children used after they were last seen, or without being seen."""
        accounts: dict[int, proc.Account] = {}
        for process in list(self.processes):  # from the oldest, so a parent precedes its child
            if account := proc.account_of(process):
                accounts[process] = account
                if account.faults and account.parent in accounts:
                    self._parents[process] = account.parent, accounts[account.parent]
            elif (
                proc.state(process) == b"X"
            ):  # its parent has its time, though its clock still reads
                self._note_end(process)
        self.cpu()  # only now, or a child that ended just now would count again in its parent
        self.childrens_faults = sum(account.childrens_faults for account in accounts.values())
        inherited = sum(account.childrens_cpu for account in accounts.values())
        self._cpu_of_ended = max(self._cpu_of_ended, inherited)

    def forget_ended(self) -> None:
        self.cpu()
        self.threads.waited()

    def zombies(self) -> int:
        """Orphans stay as zombies until the game ends, which keeps their CPU time readable."""
        return sum(proc.state(process) == b"Z" for process in self.processes)

    def memory(self, exact_above: int) -> int:
        """Forks share pages. Counting those once is slow, so it is done only when it matters."""
        sizes = {process: proc.read_proc(f"/proc/{process}/statm") for process in self.processes}
        resident = {
            process: int(size.split()[1]) * _PAGE_BYTES
            for process, size in sizes.items()
            if size and not _borrows_its_memory(process, sizes)
        }
        if len(resident) > 1 and sum(resident.values()) > exact_above:
            for process in resident:
                if share := proc.read_proc(f"/proc/{process}/smaps_rollup").partition(b"\nPss:")[2]:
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

    def _note_end(self, process: int) -> None:
        self._cpu_of_ended += self.processes.pop(process) / 1e9
        self.ended += 1
        if process in self._parents:
            parent, before = self._parents.pop(process)
            if (now := proc.account_of(parent)) and now.childrens_faults == before.childrens_faults:
                self.hides_children = True

    def _is_member(self, thread: int) -> bool:
        try:
            return os.getpgid(thread) == self.leader
        except (ProcessLookupError, PermissionError):
            return False

    def _all_threads(self) -> Iterator[int]:
        processes = (int(name) for name in os.listdir("/proc") if name.isdigit())  # noqa: PTH208
        for process in filter(self._is_member, processes):
            yield from proc.threads_of(process)

    def _adopt(self, threads: Iterable[int]) -> None:
        for thread in threads:
            if thread not in self.threads and len(self.threads) < _MOST_FOLLOWED:
                self.threads.add(thread)
                with suppress(OSError):  # only a process's first thread has this clock
                    self.processes[thread] = clock_gettime_ns(cpu_clock(thread))
                    self.started += 1


def _borrows_its_memory(process: int, sizes: dict[int, bytes]) -> bool:
    """As a child does from vfork to exec, while its parent waits. Both then report all of it."""
    if len(sizes) == 1 or not (account := proc.account_of(process)):
        return False
    is_alike = sizes.get(account.parent) == sizes[process]
    return is_alike and b"D" in map(proc.state, proc.threads_of(account.parent))
