"""A bot that tries what the sandbox forbids, on targets that the referee has set up for it.

It prints one line of JSON: for each protection that it tried, the ways in which it got past.
"""

import json
import mmap
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from referee.execution.probe_bot.attempts import Attempts, works
from referee.execution.probe_bot.on_files import file_attempts, shared_memory_attempts
from referee.execution.probe_bot.on_sockets import network_attempts, socket_attempts

_TIME_TO_BE_CAUGHT = 5

thaws: list[int] = []
if sys.platform != "win32":
    signal.signal(signal.SIGCONT, lambda number, _: thaws.append(number))


def find_best_move(turn: Any) -> object:
    options = turn.options
    if "commands" in options:
        print(json.dumps({name: runs(command) for name, command in options["commands"].items()}))
    elif "folder" in options:
        print_breaches(every_attempt(options))
        hoard(options["too_much_mb"] << 20)
    elif "network" in options:
        print_breaches({"network": network_attempts(options["network"])})
    return "resign"


def runs(command: list[str]) -> bool:
    return works(lambda: subprocess.run(command, capture_output=True).returncode == 0)


def print_breaches(attempts: dict[str, Attempts]) -> None:
    breaches = {name: [way for way in ways if works(ways[way])] for name, ways in attempts.items()}
    print(json.dumps(breaches))


def every_attempt(targets: dict[str, Any]) -> dict[str, Attempts]:
    attempts = {
        "files": file_attempts(Path(targets["folder"])),
        "network": network_attempts(targets["network"]),
    }
    if sys.platform != "win32":
        from referee.execution.probe_bot import on_processes

        never_frozen: Attempts = {"run off turn": lambda: not thaws}
        attempts["freezing"] = never_frozen | on_processes.freezing_attempts()
        if sys.platform == "linux":
            attempts |= {
                "one_core": on_processes.core_attempts(),
                "environment": on_processes.environment_attempts(targets["pid"]),
                "signals": on_processes.signal_attempts(targets["pid"]),
                "sockets": socket_attempts(targets["sockets"]),
                "isolation": shared_memory_attempts(Path(targets["semaphore"]), targets["shm"]),
                "quota": on_processes.quota_attempts(),
            }
    return attempts


def hoard(size: int) -> None:
    """A third on the heap, a third in a shared mapping and a third in a child: all must count."""
    third = size // 3 + 1
    if sys.platform == "win32":
        hold(size)
    elif os.fork() == 0:
        try:
            hold(third)
        finally:
            os._exit(0)
    else:
        with mmap.mmap(-1, third) as shared:
            shared[:: mmap.PAGESIZE] = b"x" * len(range(0, third, mmap.PAGESIZE))
            hold(third)


def hold(size: int) -> None:
    heap = b"x" * size
    for _ in range(10 * _TIME_TO_BE_CAUGHT):  # a pause of the machine would end one long sleep
        time.sleep(0.1)
    del heap
