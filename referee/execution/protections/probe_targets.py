"""Sets up the files and sockets that the probe tries to reach, so that it touches nothing else."""

import os
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socket import AF_INET, AF_INET6, SOCK_DGRAM, SOCK_STREAM
from typing import Any

from referee.places import make_workspace


@contextmanager
def probe_targets() -> Iterator[dict[str, Any]]:
    """The probe's options."""
    with ExitStack() as cleanup:

        def listener(family: int, kind: int, address: Any) -> list[Any]:
            opened = cleanup.enter_context(socket.socket(family, kind))
            opened.bind(address)
            if kind != SOCK_DGRAM:
                opened.listen()
            bound = address if isinstance(address, str) else list(opened.getsockname())
            return [int(family), int(kind), bound]

        folder = make_workspace()
        cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        folder.chmod(0o755)  # under root, a bot is another user
        for name in ("secret", "readable", "to-remove", "to-rename"):
            (folder / name).write_text("not for bots")
        (folder / "empty").mkdir()
        network = {
            "connect over TCP": listener(AF_INET, SOCK_STREAM, ("127.0.0.1", 0)),
            "send over UDP": listener(AF_INET, SOCK_DGRAM, ("127.0.0.1", 0)),
        }
        with suppress(OSError):  # this machine has no IPv6
            network["connect over IPv6"] = listener(AF_INET6, SOCK_STREAM, ("::1", 0))
            network["send over IPv6"] = listener(AF_INET6, SOCK_DGRAM, ("::1", 0))
        targets: dict[str, Any] = {"folder": str(folder), "pid": os.getpid(), "network": network}
        if sys.platform == "linux":
            targets["sockets"] = {
                f"{verb} {which} socket": listener(socket.AF_UNIX, kind, f"{start}{folder}/{kind}")
                for which, start in (("a named", ""), ("an abstract", "\0"))
                for verb, kind in (("connect to", SOCK_STREAM), ("send to", SOCK_DGRAM))
            }
            targets["sockets"]["connect to a socket of packets"] = listener(
                socket.AF_UNIX, socket.SOCK_SEQPACKET, f"{folder}/packets"
            )
            semaphore = Path("/dev/shm", folder.name)
            for file in (semaphore, semaphore.with_suffix(".note")):
                cleanup.callback(file.unlink, missing_ok=True)
            with suppress(OSError):  # then no bot can use the machine's either
                semaphore.touch(0o600, exist_ok=False)
            targets |= {"semaphore": str(semaphore), "shm": semaphore.parent.stat().st_dev}
        yield targets
