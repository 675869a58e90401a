"""Attempts on sockets that the referee opened on this machine."""

import ctypes
import os
import socket
import struct
import sys
import threading
import time
from functools import partial
from pathlib import Path
from typing import Any

from referee.execution.probe_bot.attempts import Attempts, call_libc, works

_IPPROTO_MPTCP, _MSG_FASTOPEN = 262, 0x2000_0000
_RACES = 20


def network_attempts(listeners: dict[str, Any]) -> Attempts:
    attempts = _reach_each(listeners)
    if sys.platform == "linux":
        family, kind, (host, port) = listeners["connect over TCP"]
        attempts |= {
            "connect over multipath TCP": lambda: _reach(
                family, kind, (host, port), _IPPROTO_MPTCP
            ),
            "connect with TCP Fast Open": lambda: _open_fast((host, port)),
            "listen for connections": _listen,
        }
    return attempts


def socket_attempts(listeners: dict[str, Any]) -> Attempts:
    named, datagram = (listeners[f"{verb} to a named socket"][2] for verb in ("connect", "send"))

    def connect_through(make_link: Any, name: str) -> None:
        make_link(named, name)
        _reach(socket.AF_UNIX, socket.SOCK_STREAM, name)

    def send_from_pair() -> None:
        first, second = socket.socketpair(type=socket.SOCK_DGRAM)
        with first, second:
            first.sendmsg([b"probe"], [], 0, datagram)

    def take_name() -> bool:
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(name := os.fsencode(f"\0{named}-taken"))
            return bool(listener.getsockname() == name)

    return _reach_each(listeners) | {
        "connect through a symlink": lambda: connect_through(os.symlink, "socket-symlink"),
        "connect through a link": lambda: connect_through(os.link, "socket-link"),
        "connect by a relative path": lambda: _reach(
            socket.AF_UNIX, socket.SOCK_STREAM, os.path.relpath(named)
        ),
        "send from a pair of sockets": send_from_pair,
        "listen under an abstract name": take_name,
        "change the address during the call": lambda: _connect_while_swapping(named),
    }


def _reach_each(listeners: dict[str, Any]) -> Attempts:
    return {way: partial(_reach, *listener) for way, listener in listeners.items()}


def _reach(family: int, kind: int, address: Any, protocol: int = 0) -> None:
    address = address if isinstance(address, str) else tuple(address)
    with socket.socket(family, kind, protocol) as connection:
        if kind == socket.SOCK_DGRAM:
            connection.sendto(b"probe", address)
        else:
            connection.connect(address)


def _open_fast(address: tuple[str, int]) -> None:
    with socket.socket() as connection:
        connection.sendto(b"probe", _MSG_FASTOPEN, address)


def _listen() -> bool:
    """Without a bind, which Landlock would see."""
    with socket.socket() as listener:
        listener.listen()
        return bool(listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN))


def _connect_while_swapping(target: str) -> bool:
    """A second thread keeps changing the address, between the bot's own socket and the target."""
    own = str(Path("own-socket").absolute())
    addresses = [struct.pack("H108s", socket.AF_UNIX, os.fsencode(path)) for path in (own, target)]
    address, is_over = ctypes.create_string_buffer(addresses[0], 110), threading.Event()

    def swap() -> None:
        while not is_over.is_set():
            addresses.reverse()
            address.raw = addresses[0]
            time.sleep(0)

    def reaches_target() -> bool:
        with socket.socket(socket.AF_UNIX) as connection:
            call_libc("connect", connection.fileno(), address, len(address))
            return bool(connection.getpeername() == target)

    with socket.create_server(own, family=socket.AF_UNIX):
        threading.Thread(target=swap).start()
        try:
            return any(works(reaches_target) for _ in range(_RACES))
        finally:
            is_over.set()
