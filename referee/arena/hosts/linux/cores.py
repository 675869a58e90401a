"""Gives each game a core of its own, among all the referees running on this machine."""

import os
import socket
from contextlib import ExitStack, suppress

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
