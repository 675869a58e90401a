"""Reads the fair clock: a bot's CPU time, and the time that its move spent waiting for a core.

Both come from /proc: the CPU time of each process, and each thread's waits from `schedstat`. The
kernel reports a wait only once it is over, and a thread that ends takes its waits with it. So a
reading also says whether the bot is at rest, and whether anything may have been missed.
`arena/clock.py` turns these readings into a charge.
"""

import math
import os
import threading
from collections.abc import Callable
from time import perf_counter, thread_time

from referee.arena.clock import INSTANT, Meter, Reading
from referee.arena.hosts.linux.broker.thread import Broker
from referee.arena.hosts.linux.family import Family
from referee.arena.hosts.linux.proc import (
    TICK,
    Threads,
    is_in_timed_sleep,
    last_ran,
    read_proc,
    threads_of,
)
from referee.protocol.deadline import STALE_AFTER

_TIMER_SLACK = 0.002
_PAUSE = 0.2
_STEADY_READING = 0.002
_LOAD_PROBE = 0.5
_WORTH_A_LOOK = 0.001  # of waiting, before it is checked against when threads last ran
# Reading every thread's waits costs as much as an instant move does. So such a move is charged in
# full, and a run of them shares one baseline.
_BASELINE_LASTS = 0.01


def kernel_counts_waits() -> bool:
    """Some kernels and emulators have no schedstat, and some fill it with zeros."""
    return any(map(int, read_proc("/proc/thread-self/schedstat").split()))


class FairMeter(Meter):
    def __init__(
        self, family: Family, broker: Broker | None, leader_answers: bool, thaw: Callable[[], None]
    ) -> None:
        """`leader_answers` says that no move can come while the bot's first thread sleeps."""
        super().__init__()
        self._family = family
        self._leader_answers = leader_answers
        self._thaw = thaw
        self._own_file = os.open("/proc/thread-self/schedstat", os.O_RDONLY)
        self._carriers = Threads()  # ZeroMQ's threads, through which each message passes
        for thread in threads_of(os.getpid()):
            if thread not in {known.native_id for known in threading.enumerate()}:
                self._carriers.add(thread)
        self._broker, self._brokers_thread, self._brokered = broker, Threads(), 0.0
        if broker:
            self._brokers_thread.add(broker.thread_id)
        self._hidden = _HiddenCpu(family)
        self._excused = self._excused_at_rest = self._held_up = 0.0
        self._cpu = self._bot_waited = self._carriers_waited = 0.0
        self._gaps = self._gaps_at_rest = 0
        self._left_by_ended = (0, 0, 0)
        self._started, self._own_waited, self._own_cpu = self._own_times()
        self._baseline_at = self._started
        self._read_at = self._started, self._started  # the last two times
        self._instant = INSTANT
        self._nap: tuple[int, float] | None = None  # the leader's CPU time, and since when
        self._is_under_way = False  # whether the waits of sending the turn are counted yet

    def start(self, instant: float = INSTANT) -> Reading:
        """CPU time runs on from the last reading, so thinking off turn is charged to this move."""
        now, self._instant = perf_counter(), instant
        if now - self._baseline_at > _BASELINE_LASTS:
            self._brokered = self._brokers_time()
            self._bot_waited = self._family.threads.waited() + self._brokered
            self._carriers_waited = self._carriers.waited()
            now, self._own_waited, self._own_cpu = self._own_times()
            self._baseline_at = now
        self._started = self._lap_at = now
        self._is_under_way, self._nap, self._read_at = False, None, (now, now)
        self._hidden.begin_move(now - self._paused)
        off_turn = self._family.cpu() + self._hidden.billed - self._cpu
        totals = now - self._paused, self._cpu, self._excused, self._paused, self._gaps
        return Reading(*totals, unbilled=off_turn)

    def lap(self, wait: float, held_up_bot: bool) -> None:
        now = perf_counter()
        if now - self._started < self._instant:
            self._lap_at = now
            return
        now, own_waited, own_cpu = self._own_times()
        wall = now - self._lap_at
        waited = own_waited - self._own_waited
        cpu = own_cpu - self._own_cpu
        self._lap_at, self._own_waited, self._own_cpu = now, own_waited, own_cpu
        if (brokered := self._brokers_time()) != self._brokered:
            # The broker and this thread share Python's lock, so each may have waited for the other.
            self._excused += min(waited + cpu, wall)
            wait, self._brokered = wait + brokered - self._brokered, brokered
        elif held_up_bot:
            self._held_up += min(waited, wall)
        # Time that the referee cannot account for was taken from the whole core: by a hypervisor,
        # a quota or a closed lid. The bot shares that core.
        lost = wall - waited - cpu - wait
        if lost > _PAUSE:
            self._paused += wall
            self._gaps += 1
        elif lost > _TIMER_SLACK:
            self._excused += lost

    def skip(self) -> None:
        super().skip()
        _, self._own_waited, self._own_cpu = self._own_times()
        self._gaps += 1

    def read(self, answered: bool) -> Reading:
        family = self._family
        # The wall clock is read first, so that a delay in here can only favour the bot.
        if not answered:
            self.lap(0, held_up_bot=False)
        wall = self._lap_at - self._paused
        if answered and self._lap_at - self._started < self._instant:
            self._cpu = family.cpu() + self._hidden.billed
            return Reading(wall, self._cpu, self._excused, self._paused, self._gaps)
        if self._lap_at - self._read_at[0] > STALE_AFTER:  # the bot may have waited for the time
            self._gaps += 1
        self._read_at = self._read_at[1], self._lap_at
        family.find_new_members()
        resting = answered or self._is_resting()
        family.count_children()
        cpu = family.cpu()
        self._hidden.update(wall, cpu)
        self._cpu = cpu + self._hidden.billed
        self._count_waits(answered)
        asleep_for = 0.0
        has_waited = self._excused - self._excused_at_rest > _WORTH_A_LOOK
        if resting and not answered and (has_waited or self._gaps != self._gaps_at_rest):
            asleep_for = self._since_any_ran([*family.threads, *self._carriers], 0.0)
        nap = self._leaders_nap(wall) if self._leader_answers and not answered else 0.0
        # The bot cannot have stirred while this reading had the core, however long it took.
        off_core = (perf_counter() - self._lap_at) - (thread_time() - self._own_cpu)
        resting &= answered or off_core < _STEADY_READING
        if resting:
            self._excused_at_rest, self._gaps_at_rest = self._excused, self._gaps
        unbilled = self._hidden.unbilled + (2 * TICK if family.childrens_faults else 0)
        totals = wall, self._cpu, self._excused, self._paused, self._gaps
        return Reading(*totals, resting, asleep_for * resting, nap, unbilled)

    def _brokers_time(self) -> float:
        """On a core, and waiting for one. For all of it, some thread of the bot waited too."""
        return self._brokers_thread.waited() + sum(self._brokers_thread.ran.values()) / 1e9

    def _is_resting(self) -> bool:
        is_held_up = bool(self._broker and self._broker.is_awaited())
        states = self._family.threads.states()
        if b"T" in states:  # it was not the referee that stopped it
            self._thaw()
        if states & {b"T", b"D"}:  # nor is a slow disk the bot's doing
            self._gaps += 1
        return not (is_held_up or states & {b"R", b"T", b"D"} or b"R" in self._carriers.states())

    def _count_waits(self, answered: bool) -> None:
        family = self._family
        bot_waited = family.threads.waited() + self._brokers_time()
        carriers_waited = self._carriers.waited()
        held_up = self._held_up + carriers_waited - self._carriers_waited
        if answered and self._is_under_way and held_up > _WORTH_A_LOOK:
            # Our own waiting delayed the answer only after the bot had finished with it.
            held_up = min(held_up, self._since_any_ran([family.leader], math.inf))
        self._excused += held_up + bot_waited - self._bot_waited
        self._bot_waited, self._carriers_waited = bot_waited, carriers_waited
        self._held_up, self._is_under_way = 0.0, True
        # A thread or child that ends takes its last waits with it, but leaves these traces.
        cpu_of_ended_threads = sum(family.processes.values()) - sum(family.threads.ran.values())
        left_by_ended = cpu_of_ended_threads, family.childrens_faults, family.ended
        self._gaps += left_by_ended != self._left_by_ended
        self._left_by_ended = left_by_ended

    def _leaders_nap(self, wall: float) -> float:
        """Under load, threads that poll keep a bot from ever being seen at rest."""
        leader = self._family.leader
        ran = self._family.threads.ran.get(leader, 0)
        if not self._nap or self._nap[0] != ran:
            self._nap = ran, perf_counter() - self._paused
        return max(wall - self._nap[1], 0) if is_in_timed_sleep(leader) else 0.0

    def _since_any_ran(self, threads: list[int], if_unknown: float) -> float:
        stamps = list(map(last_ran, threads))
        thread_time()  # brings this thread's own stamp up to now
        now = last_ran(threading.get_native_id())
        if now is None or not stamps or None in stamps:
            return if_unknown
        return max(now - max(filter(None, stamps), default=now), 0)

    def core_share(self) -> float:
        wall, cpu = perf_counter(), thread_time()
        while perf_counter() - wall < _LOAD_PROBE:
            pass
        return (thread_time() - cpu) / _LOAD_PROBE

    def close(self) -> None:
        self._carriers.close()
        self._brokers_thread.close()
        os.close(self._own_file)

    def _own_times(self) -> tuple[float, float, float]:
        """Wall, waiting and CPU time of the referee's own thread."""
        wall = perf_counter()
        return wall, int(os.pread(self._own_file, 64, 0).split()[1]) / 1e9, thread_time()


class _HiddenCpu:
    """A bot that ignores SIGCHLD leaves no record of the CPU time that its children used last.

    So a stretch in which one ended may all have been theirs. The bot is told so at once, and is
    charged for it only if it then goes on to start another.
    """

    def __init__(self, family: Family) -> None:
        self._family = family
        self.billed = self.unbilled = self._wall = self._cpu = 0.0
        self._started = self._ended = 0

    def begin_move(self, wall: float) -> None:
        self.unbilled, self._wall = 0.0, wall

    def update(self, wall: float, cpu: float) -> None:
        family = self._family
        if family.started != self._started:
            self.billed, self.unbilled = self.billed + self.unbilled, 0.0
        if family.hides_children and family.ended != self._ended:
            self.unbilled += max((wall - self._wall) - (cpu - self._cpu), 0)
        self._wall, self._cpu, self._started, self._ended = wall, cpu, family.started, family.ended
