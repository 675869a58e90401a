"""Messages to frames and back. What a bot sends is checked; what the referee sends is trusted."""

import math
import re
from typing import Any, TypeVar

import msgpack

from referee.protocol.messages import (
    VERSION,
    End,
    FromBot,
    FromReferee,
    Hello,
    Info,
    Move,
    Ready,
    Start,
    TurnMessage,
)
from referee.text import one_line

MAX_FRAME_BYTES = 64 * 1024
MAX_ITEMS = 1024
MAX_NESTING = 16
INFO_KEYS = ("depth", "nodes", "score")

TYPE_NAMES: dict[type, str] = {
    kind: kind.__name__.lower() for kind in (Hello, Start, Ready, TurnMessage, Move, End)
}
_VALUE_NAMES: dict[type, str] = {
    type(None): "nil",
    bool: "a boolean",
    int: "an integer",
    float: "a float",
    str: "a string",
    bytes: "binary data",
    list: "an array",
    dict: "a map",
}

# Sent only when they are set.
_RARE_KEYS = frozenset(
    ["start", "keep_alive", "profile", "digest", "typical_plies", "only_new_moves"]
)
_LINE = re.compile(r"[a-z0-9]{1,5}( [a-z0-9]{1,5}){0,31}(?!\S)")
_CONTAINERS = frozenset([dict, list])
_pack = msgpack.Packer().pack  # packb would set up a new buffer for each message

T = TypeVar("T")


class ProtocolError(Exception):
    """The bot's fault. The text completes a sentence that begins with "It"."""


def encode(message: FromBot | FromReferee) -> bytes:
    if type(message) is TurnMessage:
        id_, legal, moves, time_ms, state, bank_ms, opponent_bank_ms = message
        fields = {
            "type": "turn",
            "id": id_,
            **state,
            "legal": legal,
            "moves": moves,
            "time_ms": time_ms,
            "bank_ms": bank_ms,
            "opponent_bank_ms": opponent_bank_ms,
        }
    elif type(message) is Move and not (message.info or message.note or message.provisional):
        fields = {"type": "move", "id": message.id, "move": message.move}
    else:
        fields = {"type": TYPE_NAMES[type(message)], **message._asdict()}
        fields = {key: value for key, value in fields.items() if value or key not in _RARE_KEYS}
    frame: bytes = _pack(fields)
    return frame


def decode_from_referee(frame: bytes) -> FromReferee:
    fields = msgpack.unpackb(frame)
    kind = fields.pop("type")
    if kind == "turn":
        take = fields.pop
        banks = take("bank_ms", 0), take("opponent_bank_ms", 0)
        return TurnMessage(
            take("id"), take("legal"), take("moves"), take("time_ms"), fields, *banks
        )
    if kind == "start":
        return Start(**{name: fields[name] for name in Start._fields if name in fields})
    return End(fields["winner"], fields["ending"])


def check_size(size: int) -> None:
    if size > MAX_FRAME_BYTES:
        raise ProtocolError(f"sent a message of {size:,} bytes; the limit is {MAX_FRAME_BYTES:,}")


def decode_from_bot(frame: bytes) -> FromBot:
    """Raises ProtocolError, and nothing else, whatever the frame holds."""
    fields = _unpack(frame)
    kind = _field(fields, "type", str)
    if kind == "move":
        note = fields.get("note")
        return Move(
            _field(fields, "id", int),
            _field(fields, "move", str),
            {} if fields.get("info") is None else known_figures(_field(fields, "info", dict)),
            note if isinstance(note, str) else "",
            fields.get("provisional") is True,
        )
    if kind == "ready":
        return Ready(*(fields.get(key) is True for key in Ready._fields))
    if kind == "hello":
        if (version := _field(fields, "protocol", int)) != VERSION:
            raise ProtocolError(f"speaks protocol {version}, and this referee speaks {VERSION}")
        return Hello()
    raise ProtocolError(f'sent a message of the unknown type "{one_line(kind, 30)}"')


def _unpack(frame: bytes) -> dict[str, Any]:
    check_size(len(frame))
    try:
        fields = msgpack.unpackb(frame, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS)
    except msgpack.StackError:
        raise _too_deep() from None
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        reason = one_line(str(error), 80) or "bad format"
        raise ProtocolError(f"sent bytes that are not one msgpack map ({reason})") from None
    if type(fields) is not dict:
        raise ProtocolError(f"sent {_describe(fields)} in place of a msgpack map")
    level = [value for value in fields.values() if type(value) in _CONTAINERS]
    if not level or (len(level) == 1 and _is_flat(level[0])):  # as with most moves
        return fields
    for _ in range(MAX_NESTING - 1):
        level = [
            item
            for container in level
            for item in (container.values() if type(container) is dict else container)
            if type(item) in _CONTAINERS
        ]
        if not level:
            return fields
    raise _too_deep()


def _is_flat(container: Any) -> bool:
    return type(container) is dict and _CONTAINERS.isdisjoint(map(type, container.values()))


def _too_deep() -> ProtocolError:
    return ProtocolError(f"sent a message nested more than {MAX_NESTING} deep")


def _field(fields: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in fields:
        raise ProtocolError(f'sent a message with no "{key}"')
    value = fields[key]
    if type(value) is not kind:  # not isinstance, to which True is an integer
        raise ProtocolError(f'sent {_describe(value)} as "{key}", in place of {_VALUE_NAMES[kind]}')
    return value


def _describe(value: object) -> str:
    return _VALUE_NAMES.get(type(value), "an extension type")


def known_figures(info: dict[str, Any]) -> Info:
    """The known figures that are finite numbers. Nobody loses a game over the others."""
    figures = {
        key: info[key]
        for key in INFO_KEYS
        if type(info.get(key)) in (int, float) and math.isfinite(info[key])
    }
    if type(line := info.get("pv")) is str and (moves := _LINE.match(line[:256].lower())):
        figures["pv"] = moves[0]
    return figures
