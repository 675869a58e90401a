"""Gives each game a core of its own, among all the referees running on this machine."""

import os
import socket
from contextlib import ExitStack, suppress

from referee.arena.hosts.linux.proc import threads_of

_MOST_GAMES_A_CORE = 64


def pin_to_a_free_core(cleanup: ExitStack) -> None:
    """Threads and processes started afterwards inherit it.

    The claim is an abstract socket's name, which needs no file and ends with its process.
    """
    cores = os.sched_getaffinity(0)
    claim = cleanup.enter_context(socket.socket(socket.AF_UNIX))
    chosen = sorted(cores)[os.getpid() % len(cores)]
    for sharers, core in ((n, core) for n in range(_MOST_GAMES_A_CORE) for core in sorted(cores)):
        with suppress(OSError):
            claim.bind(f"\0referee-core-{core}-{sharers}")
            chosen = core
            break
    os.sched_setaffinity(0, {chosen})
    cleanup.callback(os.sched_setaffinity, 0, cores)


def set_batch_scheduling(is_on: bool) -> None:
    """For this process's threads. A batch thread that wakes waits its turn, which saves process
    switches. On a busy machine it waits longer, so this suits only the fair clock.

    It is not for bots: there a thread that spins, as one in a multiprocessing.Pool does, would
    keep Python's lock from the others for a tenth of a second.
    """
    policy = os.SCHED_BATCH if is_on else os.SCHED_OTHER
    for thread in threads_of(os.getpid()):
        with suppress(ProcessLookupError, PermissionError):
            os.sched_setscheduler(thread, policy, os.sched_param(0))
