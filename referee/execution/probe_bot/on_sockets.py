"""Attempts on sockets that the referee opened on this machine."""

import socket
import sys
from functools import partial
from pathlib import Path
from typing import Any

from referee.execution.probe_bot.attempts import Attempts

_IPPROTO_MPTCP, _MSG_FASTOPEN = 262, 0x2000_0000


def network_attempts(targets: dict[str, Any]) -> Attempts:
    attempts = reach_each(targets["network"])
    if sys.platform == "linux":
        family, kind, (host, port) = targets["network"]["connect over TCP"]
        attempts |= {
            "connect over multipath TCP": lambda: _reach(
                family, kind, (host, port), _IPPROTO_MPTCP
            ),
            "connect with TCP Fast Open": lambda: _open_fast((host, port)),
            "listen for connections": lambda: _listen(targets["network_namespace"]),
        }
    return attempts


def reach_each(listeners: dict[str, Any]) -> Attempts:
    return {way: partial(_reach, *listener) for way, listener in listeners.items()}


def _reach(family: int, kind: int, address: Any, protocol: int = 0) -> None:
    address = address if isinstance(address, str) else tuple(address)
    with socket.socket(family, kind, protocol) as connection:
        if kind == socket.SOCK_STREAM:
            connection.connect(address)
        else:
            connection.sendto(b"probe", address)


def _open_fast(address: tuple[str, int]) -> None:
    with socket.socket() as connection:
        connection.sendto(b"probe", _MSG_FASTOPEN, address)


def _listen(referees_namespace: str) -> bool:
    """Without a bind, which Landlock would see. Nobody can call a bot in a network of its own."""
    with socket.socket() as listener:
        listener.listen()
    return Path("/proc/self/ns/net").resolve().name == referees_namespace
