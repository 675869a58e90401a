"""Reads the fair clock: a bot's CPU time, and the time that its move spent waiting for a core."""

import math
import os
import threading
from time import perf_counter, thread_time

from referee.arena.clock import Meter, Reading
from referee.arena.hosts.linux.family import Family, Threads, last_ran, read_proc

_TIMER_SLACK = 0.002
_STEADY_READING = 0.002
_LOAD_PROBE = 0.5
_WORTH_A_LOOK = 0.001  # of waiting, before it is checked against when threads last ran
# Reading every thread's waits costs as much as an instant move does. So such a move is charged in
# full, and a run of them shares one baseline.
_INSTANT = 0.0005
_BASELINE_LASTS = 0.01


def kernel_counts_waits() -> bool:
    """Some kernels and emulators have no schedstat, and some fill it with zeros."""
    return any(map(int, read_proc("/proc/thread-self/schedstat").split()))


class FairMeter(Meter):
    def __init__(self, family: Family) -> None:
        self._family = family
        self._own_file = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
        self._carriers = Threads()  # ZeroMQ's threads, through which each message passes
        for thread in map(int, os.listdir("/proc/self/task")):  # noqa: PTH208
            if thread not in {known.native_id for known in threading.enumerate()}:
                self._carriers.add(thread)
        self._excused = self._excused_at_rest = self._held_up = 0.0
        self._cpu = self._bot_waited = self._carriers_waited = self._ended = 0.0
        self._started, self._own_waited, self._own_cpu = self._own_times()
        self._lap_at = self._baseline_at = self._started
        self._is_under_way = False  # whether the waits of sending the turn are counted yet

    def start(self) -> Reading:
        """CPU time runs on from the last reading, so thinking off turn is charged to this move."""
        now = perf_counter()
        if now - self._baseline_at > _BASELINE_LASTS:
            self._bot_waited = self._family.threads.waited()
            self._carriers_waited = self._carriers.waited()
            now, self._own_waited, self._own_cpu = self._own_times()
            self._baseline_at = now
        self._started = self._lap_at = now
        self._is_under_way = False
        return Reading(now, self._cpu, self._excused)

    def lap(self, pause: float, held_up_bot: bool) -> None:
        now = perf_counter()
        if now - self._started < _INSTANT:
            self._lap_at = now
            return
        now, own_waited, own_cpu = self._own_times()
        wall, waited, cpu = (
            now - self._lap_at,
            own_waited - self._own_waited,
            own_cpu - self._own_cpu,
        )
        self._lap_at, self._own_waited, self._own_cpu = now, own_waited, own_cpu
        if held_up_bot:
            self._held_up += min(waited, wall)
        # Time that the referee cannot account for was taken from the whole core: by a hypervisor,
        # say. The bot shares that core.
        lost = wall - waited - cpu - pause
        if lost > _TIMER_SLACK:
            self._excused += lost

    def read(self, answered: bool) -> Reading:
        family = self._family
        # The wall clock is read first, so that a delay in here can only favour the bot.
        wall = self._lap_at if answered else perf_counter()
        if answered and wall - self._started < _INSTANT:
            self._cpu = family.cpu()
            return Reading(wall, self._cpu, self._excused)
        family.find_new_members()
        resting = answered or not (family.threads.any_runnable() or self._carriers.any_runnable())
        self._cpu = family.cpu()
        bot_waited, carriers_waited = family.threads.waited(), self._carriers.waited()
        held_up = self._held_up + carriers_waited - self._carriers_waited
        if answered and self._is_under_way and held_up > _WORTH_A_LOOK:
            # Our own waiting delayed the answer only after the bot had finished with it.
            held_up = min(held_up, self._since_any_ran([family.leader], math.inf))
        self._excused += held_up
        # A process that has just ended took its last CPU time with it. The others may have been
        # waiting for that process, so this stretch of waiting is not excused.
        if family.ended == self._ended:
            self._excused += bot_waited - self._bot_waited
        self._bot_waited, self._carriers_waited = bot_waited, carriers_waited
        self._held_up, self._ended, self._is_under_way = 0.0, family.ended, True
        asleep_for = 0.0
        if resting and not answered and self._excused - self._excused_at_rest > _WORTH_A_LOOK:
            asleep_for = self._since_any_ran([*family.threads, *self._carriers], 0.0)
        resting &= answered or perf_counter() - wall < _STEADY_READING
        if resting:
            self._excused_at_rest = self._excused
        return Reading(wall, self._cpu, self._excused, resting, asleep_for * resting)

    def _since_any_ran(self, threads: list[int], if_unknown: float) -> float:
        stamps = list(map(last_ran, threads))
        thread_time()  # brings this thread's own stamp up to now
        now = last_ran(threading.get_native_id())
        if now is None or not stamps or None in stamps:
            return if_unknown
        return max(now - max(filter(None, stamps), default=now), 0)

    def is_overloaded(self, least_share: float) -> bool:
        wall, cpu = perf_counter(), thread_time()
        while perf_counter() - wall < _LOAD_PROBE:
            pass
        self._excused += perf_counter() - wall
        return thread_time() - cpu < least_share * _LOAD_PROBE

    def close(self) -> None:
        self._carriers.close()
        os.close(self._own_file)

    def _own_times(self) -> tuple[float, float, float]:
        """Wall, waiting and CPU time of the referee's own thread."""
        wall = perf_counter()
        return wall, int(os.pread(self._own_file, 64, 0).split()[1]) / 1e9, thread_time()
