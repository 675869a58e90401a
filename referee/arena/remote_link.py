"""The host's end of a connection that only the invitation's holder can make."""

from collections.abc import Callable
from socket import gethostbyname
from typing import Any, Self

import msgpack
import zmq
from zmq.utils import z85

from referee.arena.own_address import own_address
from referee.errors import InputError
from referee.protocol import messages
from referee.protocol.codec import MAX_FRAME_BYTES, decode_from_bot, encode
from referee.protocol.invitation import Invitation

_HEARTBEAT_MS, _SILENCE_MS = 250, 1500


def tune(socket: "zmq.Socket[bytes]") -> None:
    """For either end. A pulled cable sends no word of itself, so ZeroMQ has to ask."""
    socket.linger, socket.maxmsgsize = 0, MAX_FRAME_BYTES
    socket.heartbeat_ivl, socket.heartbeat_timeout = _HEARTBEAT_MS, _SILENCE_MS


class _OnlyKey:
    def __init__(self, public_key: bytes) -> None:
        self._public_key = public_key

    def callback(self, _domain: str, key: bytes) -> bool:
        return key == self._public_key


class RemoteLink:
    """It lasts for all the games of a series."""

    def __init__(self, address: str, games: int, tell: Callable[[str], None]) -> None:
        """`address` is HOST:PORT, either of which may be empty."""
        from zmq.auth.thread import ThreadAuthenticator  # slow to load, and most games need none

        self.games_left, self.tell = games, tell
        self.is_person = False
        self._peer: bytes | None = None  # each process that joins has a name of its own
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._doorman = ThreadAuthenticator(self._context)
        self._doorman.start()
        (public, secret), (guests_public, guests_secret) = zmq.curve_keypair(), zmq.curve_keypair()
        self._doorman.configure_curve_callback(credentials_provider=_OnlyKey(guests_public))
        self._socket = socket = self._context.socket(zmq.ROUTER)
        tune(socket)
        socket.router_mandatory = socket.router_handover = socket.curve_server = 1
        socket.curve_secretkey = secret
        host, _, port = address.rpartition(":") if ":" in address else (address, "", "")
        try:
            if port and not (port.isascii() and port.isdigit() and int(port) < 1 << 16):
                raise OSError("that is no port")
            socket.bind(f"tcp://{gethostbyname(host) if host else '*'}:{int(port or 0) or '*'}")
        except (OSError, UnicodeError, zmq.ZMQError) as error:
            self.__exit__()
            cause = str(getattr(error, "strerror", None) or error).partition(" (addr")[0]
            raise InputError(
                f"Cannot listen on {address}: {cause}. Write it like 0.0.0.0:5555."
            ) from None
        taken = int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        name = own_address() if host in ("", "0.0.0.0") else host
        self.invitation = Invitation(name, taken, z85.decode(public), z85.decode(guests_secret))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close(linger=500)  # for its last word
        self._doorman.stop()
        self._context.term()

    def send(self, message: messages.FromReferee, **more: Any) -> bool:
        """Whether the guest is connected."""
        if self._peer is None:
            return False
        frame = msgpack.packb(msgpack.unpackb(encode(message)) | more)
        try:
            self._socket.send_multipart([self._peer, frame], zmq.NOBLOCK)
        except zmq.ZMQError:
            return False
        return True

    def receive(self, wait: float) -> messages.FromBot | None:
        """A Hello only from a process that is new. The latest one has the seat."""
        if not self._socket.poll(round(1000 * wait)):
            return None
        peer, frame, *_ = self._socket.recv_multipart()
        message = decode_from_bot(frame)
        if not isinstance(message, messages.Hello):
            return message if peer == self._peer else None
        if peer == self._peer:
            return None
        self._peer, self.is_person = peer, msgpack.unpackb(frame).get("person") is True
        return message
