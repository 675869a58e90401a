"""Programs that speak the protocol's own messages, one JSON object a line."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgpack
import zmq

from referee.sdk.bridges.engine import Engine
from referee.sdk.session import connect

_FROM_A_BOT = ("hello", "ready", "move")


def relay_json(command: Sequence[str], endpoint: str) -> None:
    """It judges nothing: the referee does, as for any bot."""
    engine, socket = Engine(command), connect(endpoint)
    stays = False
    while True:
        message, frame = _next_message(engine)
        socket.send(frame)
        if message.get("provisional") is True:
            continue
        request = _pass_on(socket, engine)
        if request["type"] == "start":
            stays = "keep_alive" in request
        elif message["type"] == "ready":
            stays &= message.get("keep_alive") is True
        if request["type"] == "end":
            while not stays:  # until it exits
                print(engine.read())
            _pass_on(socket, engine)


def _pass_on(socket: "zmq.Socket[bytes]", engine: Engine) -> dict[str, Any]:
    request: dict[str, Any] = msgpack.unpackb(socket.recv())
    engine.send(json.dumps(request))
    return request


def _next_message(engine: Engine) -> tuple[dict[str, Any], bytes]:
    """All else is the bot's own printing, and goes to its log."""
    while True:
        line = engine.read()
        printed, brace, rest = line.partition("{")
        with suppress(ValueError, OverflowError, RecursionError):
            message = json.loads(brace + rest)
            if message.get("type") in _FROM_A_BOT:
                frame = msgpack.packb(message)
                if printed.strip():
                    print(printed)
                return message, frame
        print(line)
