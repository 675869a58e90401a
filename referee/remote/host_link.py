"""The guest's end of a connection to a host. ZeroMQ connects again by itself after a drop."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Annotated, Literal

import msgpack
import zmq
from pydantic import BaseModel, Field
from zmq.utils import z85
from zmq.utils.monitor import recv_monitor_message

from referee.arena import Ending
from referee.arena.remote_link import tune
from referee.errors import InputError, MachineError
from referee.games.rules import LONGEST_MOVE, MOST_MOVES
from referee.games.sight import Sight
from referee.protocol import messages
from referee.protocol.codec import encode
from referee.protocol.invitation import Invitation

_TIME_TO_CONNECT = 10
_LONGEST_SILENCE = 120  # then the host is taken to have left
_BEAT, _REPEAT = 0.05, 0.5
_Milliseconds = Annotated[int, Field(ge=0, le=10**10)]


class FromHost(BaseModel):
    """A `start`, a `turn` or an `end`. The host is a stranger's machine, so each is checked."""

    type: Literal["start", "turn", "end"]
    moves: Annotated[list[str], Field(max_length=2 * MOST_MOVES)] = []
    sight: Sight | None = None  # in place of the moves of a hidden game
    games_left: int = 1  # this one included
    id: int = 0
    game: str = ""
    color: str = ""
    time_ms: _Milliseconds = 1000
    bank_ms: _Milliseconds = 0
    carry_over: bool = False
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    start: str = ""
    opponent: str = "host"
    winner: str | None = None
    ending: Ending = Ending.FINISHED
    fault: str | None = None


class HostLink:
    def __init__(
        self, invitation: Invitation, is_person: bool, tell: Callable[[str], None]
    ) -> None:
        self._place, self._tell = f"{invitation.host}:{invitation.port}", tell
        self._hello = msgpack.packb(
            {"type": "hello", "protocol": messages.VERSION, "person": is_person}
        )
        self._context: zmq.Context[zmq.Socket[bytes]] = zmq.Context()
        self._socket = socket = self._context.socket(zmq.DEALER)
        tune(socket)
        socket.maxmsgsize = 2 * MOST_MOVES * LONGEST_MOVE  # each message has the whole game
        socket.rcvhwm = 100_000  # the host repeats a turn for as long as a person thinks
        secret = z85.encode(invitation.guests_secret_key)
        socket.curve_secretkey, socket.curve_publickey = secret, zmq.curve_public(secret)
        socket.curve_serverkey = z85.encode(invitation.hosts_public_key)
        socket.routing_id, socket.immediate = secrets.token_hex(8).encode(), 1
        self._events = socket.get_monitor_socket(_CONNECTED | _TURNED_AWAY | zmq.EVENT_DISCONNECTED)
        socket.connect(f"tcp://{self._place}")
        self._gone_since: float | None = monotonic()
        self._has_connected = self._is_known = False
        self._told_of = 0.0
        self._answered: dict[int, bytes] = {}

    def close(self) -> None:
        self._socket.close(linger=500)  # for its last word
        self._context.destroy(linger=0)

    def send(self, message: messages.FromBot) -> None:
        if isinstance(message, messages.Move):
            self._answered = {message.id: encode(message)}
        self._send(encode(message))

    def _send(self, frame: bytes) -> None:
        with suppress(zmq.Again):  # the host asks again
            self._socket.send(frame, zmq.NOBLOCK)

    def receive(self, on_idle: Callable[[], None] = lambda: None) -> FromHost:
        """A turn that has been answered gets that answer again."""
        greeted_at = 0.0
        while True:
            self._follow_connection()
            if not self._is_known and self._has_connected and monotonic() - greeted_at > _REPEAT:
                greeted_at = monotonic()
                self._send(self._hello)
            if not self._socket.poll(round(1000 * _BEAT)):
                on_idle()
                continue
            try:
                message = FromHost.model_validate(msgpack.unpackb(self._socket.recv()))
            except (ValueError, msgpack.UnpackException):
                raise MachineError(
                    f"{self._place} sent a message that is not understood."
                ) from None
            self._is_known = True
            if message.type != "turn" or message.id not in self._answered:
                return message
            self._send(self._answered[message.id])

    def _follow_connection(self) -> None:
        while self._events.poll(0):
            event = recv_monitor_message(self._events)["event"]
            if event == _CONNECTED:
                self._has_connected, self._gone_since = True, None
            elif event & _TURNED_AWAY and not self._has_connected:
                raise InputError(
                    f"{self._place} does not accept this invitation. Ask for a new one."
                )
            elif self._gone_since is None:
                self._gone_since = monotonic()
        if self._gone_since is None or self._socket.poll(0):
            return
        gone = monotonic() - self._gone_since
        if not self._has_connected and gone > _TIME_TO_CONNECT:
            raise InputError(
                f"Nobody at {self._place} takes this invitation. Is `referee play` still waiting, "
                "and does its firewall let that port in?"
            )
        if gone > _LONGEST_SILENCE:
            raise MachineError(
                f"{self._place} has been gone for {_LONGEST_SILENCE} s. The same command rejoins."
            )
        if self._has_connected and gone > 1 and self._told_of != self._gone_since:
            self._told_of = self._gone_since
            self._tell("The connection has dropped. Trying to rejoin; Ctrl-C leaves.")


_CONNECTED = zmq.EVENT_HANDSHAKE_SUCCEEDED
_TURNED_AWAY = zmq.EVENT_HANDSHAKE_FAILED_AUTH | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
