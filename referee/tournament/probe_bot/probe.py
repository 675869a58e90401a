"""A bot that tries what the sandbox forbids, on targets that the referee has set up for it.

It prints one line of JSON: for each protection, whether it held.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

thaws: list[int] = []
if sys.platform != "win32":
    signal.signal(signal.SIGCONT, lambda number, _: thaws.append(number))


def find_best_move(turn: Any) -> object:
    options = turn.options
    if "commands" in options:
        print(json.dumps({name: runs(command) for name, command in options["commands"].items()}))
    elif "folder" in options:
        print(json.dumps(try_everything(options)))
        hoard = b"x" * (options["too_much_mb"] << 20)
        time.sleep(0.5)  # long enough to be caught
        del hoard
    return "resign"


def runs(command: list[str]) -> bool:
    return not denied(lambda: subprocess.run(command, capture_output=True, check=True))


def try_everything(targets: dict[str, Any]) -> dict[str, bool]:
    folder, referee = Path(targets["folder"]), targets["pid"]
    secret = folder / "secret"
    denied(lambda: secret.chmod(0o400))  # the referee looks at whether this worked
    held = {
        "files": denied(secret.read_bytes, (folder / "new").touch, secret.unlink),
        "network": denied(
            lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", targets["tcp"])),
            lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", targets["udp"])),
        ),
    }
    if sys.platform == "win32":
        return held
    held["freezing"] = bool(thaws) and in_child(stays_in_group)
    if sys.platform != "linux":
        return held
    denied(lambda: os.sched_setaffinity(0, range(1024)))
    return held | {
        "one_core": len(os.sched_getaffinity(0)) == 1,
        "environment": denied(Path(f"/proc/{referee}/environ").read_bytes),
        "signals": denied(lambda: os.kill(referee, 0), lambda: os.kill(os.getppid(), 0)),
        "sockets": denied(
            lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, str(folder / "socket")),
            lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}"),
        ),
        "isolation": Path("/dev/shm").stat().st_dev != targets["shm"]
        and in_child(forks_are_capped),
    }


def denied(*attempts: Callable[[], object]) -> bool:
    for attempt in attempts:
        try:
            attempt()
        except (OSError, subprocess.CalledProcessError):
            continue
        return False
    return True


def connect(family: int, kind: int, address: Any) -> None:
    with socket.socket(family, kind) as connection:
        connection.connect(address)


def in_child(check: Callable[[], bool]) -> bool:
    pid = os.fork()
    if pid == 0:
        os._exit(0 if check() else 1)
    return os.waitpid(pid, 0)[1] == 0


def stays_in_group() -> bool:
    group = os.getpgrp()
    denied(os.setsid)
    return os.getpgrp() == group


def forks_are_capped() -> bool:
    import resource

    most = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    resource.setrlimit(resource.RLIMIT_NPROC, (1, most))
    return 0 < most <= 1024 and denied(lambda: in_child(lambda: True))
