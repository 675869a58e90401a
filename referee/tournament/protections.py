"""Finds out which protections hold, by playing a game with a bot that tries to get past each."""

import json
import os
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from referee.arena.hosts.environment import make_workspace
from referee.arena.record import Ending, GameRecord
from referee.arena.spec import GameSpec, Limits
from referee.errors import MachineError
from referee.games import DEFAULT_GAME
from referee.tournament.batch import PROBE, play_all
from referee.tournament.executor import Executor

_PROBE_MEMORY_MB = 64
_SECRET_MODE = 0o644


class Protection(NamedTuple):
    promise: str
    needs: str


PROTECTIONS = {
    "fair_clock": Protection("A bot is not charged for the machine's load", "Linux with schedstat"),
    "freezing": Protection(
        "The bot not on move is frozen, children and all", "Linux with libseccomp"
    ),
    "one_core": Protection("A bot cannot use a second core", "Linux with libseccomp"),
    "memory": Protection("A bot is stopped when it passes its memory limit", "a readable /proc"),
    "files": Protection(
        "A bot cannot read or change others' files", "Linux 6.2 with Landlock, and libseccomp"
    ),
    "environment": Protection("A bot cannot read the referee's environment", "Linux with Landlock"),
    "network": Protection("A bot has no network", "Linux with libseccomp"),
    "signals": Protection(
        "A bot cannot signal its rival or the referee", "Landlock ABI 6 (Linux 6.12)"
    ),
    "sockets": Protection("A bot cannot reach other programs' local sockets", "Landlock ABI 9"),
    "isolation": Protection(
        "A bot has its own /dev/shm, loopback and process quota",
        "Linux with user namespaces allowed",
    ),
}

RUNTIMES = {
    "NumPy": [sys.executable, "-c", "import numpy; numpy.eye(2) @ numpy.eye(2)"],
    "multiprocessing": [sys.executable, "-c", "import multiprocessing as m; m.Lock()"],
    "Java": ["java", "-version"],
    "Node": ["node", "-e", "0"],
    "C compiler": ["cc", "--version"],
}


def try_protections(
    executor: Executor, limits: Limits, transport: Literal["ipc", "tcp"] = "ipc"
) -> dict[str, bool]:
    """Whether each holds for games played under these limits."""
    with _targets() as targets:
        options = targets | {"too_much_mb": _PROBE_MEMORY_MB}
        tight = replace(limits, memory_mb=_PROBE_MEMORY_MB)
        record, held = _probe(executor, tight, options, transport)
        secret = Path(targets["folder"], "secret")
        held["files"] &= secret.exists() and secret.stat().st_mode & 0o777 == _SECRET_MODE
    held |= {"fair_clock": record.clock == "fair", "memory": record.ending == Ending.LIMIT}
    return {name: held.get(name, False) for name in PROTECTIONS}


def missing(held: dict[str, bool], limits: Limits) -> list[str]:
    """Those that do not hold, although the limits ask for them."""
    unwanted = {"fair_clock"} if limits.clock == "wall" else set()
    return [name for name in held if not held[name] and name not in unwanted]


def try_runtimes(
    executor: Executor, limits: Limits, runtimes: dict[str, list[str]] = RUNTIMES
) -> dict[str, bool | None]:
    """Whether each runs as a bot would run it; None if it is not installed."""
    installed = {name: command for name, command in runtimes.items() if shutil.which(command[0])}
    _, runs = _probe(executor, limits, {"commands": installed})
    return {name: runs.get(name) for name in runtimes}


def _probe(
    executor: Executor,
    limits: Limits,
    options: dict[str, Any],
    transport: Literal["ipc", "tcp"] = "ipc",
) -> tuple[GameRecord, dict[str, bool]]:
    patient = replace(limits, move_time=120, start_time=120, scratch_mb=Limits.scratch_mb)
    program = replace(PROBE.program, transport=transport)
    bots = (replace(PROBE, options=options, program=program), PROBE)
    try:
        (record,) = play_all(executor, [GameSpec(DEFAULT_GAME, bots, Path(), limits=patient)])
        for line in "".join(record.logs.values()).splitlines():
            if line.startswith("{"):
                return record, json.loads(line)
        reason = record.detail
    except MachineError as error:
        reason = str(error)
    raise MachineError(f"No bot can run on this machine. {reason}")


@contextmanager
def _targets() -> Iterator[dict[str, Any]]:
    with ExitStack() as cleanup:
        folder = make_workspace()
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        (folder / "secret").write_text("not for bots")
        (folder / "secret").chmod(_SECRET_MODE)
        tcp = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = cleanup.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        targets = {"tcp": tcp.getsockname()[1], "udp": udp.getsockname()[1]}
        if sys.platform == "linux":
            for address in (str(folder / "socket"), f"\0{folder}"):
                listener = cleanup.enter_context(socket.socket(socket.AF_UNIX))
                listener.bind(address)
                listener.listen()
            targets["shm"] = Path("/dev/shm").stat().st_dev
        yield targets | {"folder": str(folder), "pid": os.getpid()}
