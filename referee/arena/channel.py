"""The referee's end of one bot's ZeroMQ socket."""

from contextlib import suppress
from pathlib import Path

import zmq

from referee.protocol import messages
from referee.protocol.codec import ProtocolError, check_size, decode_from_bot, encode

MOMENT = 0.001
_NOBLOCK = int(zmq.NOBLOCK)  # an enum is slow to test, and these calls are made at every move


class Channel:
    def __init__(
        self, context: "zmq.Context[zmq.Socket[bytes]]", path: Path | None, port: int = 0
    ) -> None:
        """Listen at the path, or without one on a loopback port."""
        self.path = path
        self.socket = context.socket(zmq.PAIR)
        self.socket.linger = 0
        # MAXMSGSIZE is left unset: it drops a frame in silence, which would look like a timeout.
        self.socket.rcvhwm = 2
        self._wait = -1.0
        self.wakers: list[object] = [self.socket]
        try:
            self.socket.bind(f"ipc://{path}" if path else f"tcp://127.0.0.1:{port or '*'}")
        except zmq.ZMQError:
            self.socket.close()
            raise
        self.endpoint = self.socket.getsockopt_string(zmq.LAST_ENDPOINT)

    @property
    def port(self) -> int | None:
        return None if self.path else int(self.endpoint.rpartition(":")[2])

    def send(self, message: messages.FromReferee) -> None:
        try:
            self.socket.send(encode(message), _NOBLOCK)
        except zmq.Again:
            return  # with no peer there is no answer, and the wait for one finds out why

    def receive(self, wait: float = MOMENT) -> "zmq.Frame | None":
        if wait != self._wait:
            self._wait, self.socket.rcvtimeo = wait, round(wait * 1000)
        try:
            return self.socket.recv(copy=False)
        except zmq.Again:
            return None

    def has_input(self, wait: float) -> bool:
        return bool(self.socket.poll(round(1000 * wait)))

    def decode(self, frame: zmq.Frame) -> messages.FromBot:
        if frame.more:
            raise ProtocolError("sent a message of several frames; a message is one frame")
        check_size(len(frame))
        return decode_from_bot(frame.bytes)

    def admit_no_more(self) -> None:
        """The bot has connected, so nobody else needs the address."""
        if self.path:
            with suppress(OSError):  # the path is in the bot's own folder
                self.path.unlink()

    def close(self) -> None:
        self.socket.close()
