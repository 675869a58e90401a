"""What a worker and its launcher say to each other. No bot's code ever holds these sockets."""

import pickle
import socket
from collections.abc import Sequence
from typing import Any, NamedTuple

_LENGTH_BYTES = 4


class Readable(NamedTuple):
    whole: tuple[str, ...]
    listable: tuple[str, ...]  # these hold something private, so only names may be read


class Policy(NamedTuple):
    readable: Readable
    scratch: str
    scratch_bytes: int
    tcp_port: int | None


class Order(NamedTuple):
    """Comes with two descriptors: one for the bot's output, and one for its Report."""

    command: tuple[str, ...]
    speaker: str | None
    folder: str
    environment: dict[str, str]
    policy: Policy | None


class Brokered(NamedTuple):
    """Comes with the descriptor that the bot's calls arrive on."""

    numbers: dict[str, int]  # of those calls
    user: int | None  # if the bot is one of its own
    lends_shared_memory: bool


class Report(NamedTuple):
    """From the new process, before it runs the bot."""

    machine_fault: str = ""
    exec_failure: str = ""
    brokered: Brokered | None = None


def send(channel: socket.socket, message: object, descriptors: Sequence[int] = ()) -> None:
    body = pickle.dumps(message)
    packet = len(body).to_bytes(_LENGTH_BYTES) + body
    sent = socket.send_fds(channel, [packet], descriptors) if descriptors else 0
    if sent < len(packet):
        channel.sendall(packet[sent:])


def receive(channel: socket.socket) -> tuple[Any, list[int]]:
    """Raises EOFError once the other side has closed."""
    header, descriptors, _, _ = socket.recv_fds(channel, _LENGTH_BYTES, 4)
    length, body = int.from_bytes(header), b""
    while header and len(body) < length and (more := channel.recv(length - len(body))):
        body += more
    if not header or len(body) < length:
        raise EOFError
    return pickle.loads(body), descriptors
