"""A bot's options: what can be sent to it, and how they are typed after a colon."""

import re
from typing import Annotated, Any

import msgpack
from pydantic import AfterValidator, JsonValue

from referee.errors import InputError

_MAX_OPTIONS_BYTES = 16 * 1024


def sendable(options: dict[str, JsonValue]) -> dict[str, JsonValue]:
    try:
        if len(msgpack.packb(options)) <= _MAX_OPTIONS_BYTES:
            return options
    except OverflowError:
        raise ValueError("a whole number must fit in 64 bits") from None
    raise ValueError("options must fit in 16 KB")


Options = Annotated[dict[str, JsonValue], AfterValidator(sendable)]


def parse_options(text: str) -> dict[str, Any]:
    options = {}
    for item in text.split(","):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not (key and equals):
            raise InputError(f"The option {item!r} should be written like depth=4.")
        options[key] = _typed(value)
    try:
        return sendable(options)
    except ValueError as error:
        raise InputError(f"The options {text[:60]!r} cannot be sent: {error}.") from None


def _typed(value: str) -> Any:
    if re.fullmatch(r"[-+]?\d{1,30}", value):
        return int(value)
    if re.fullmatch(r"[-+]?(\d{1,30}\.?\d*|\.\d+)([eE][-+]?\d\d?)?", value):
        return float(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def with_options(bot: object, options: dict[str, Any]) -> str:
    """As it is typed, like reference:depth=4."""
    text = ",".join(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}"
        for key, value in options.items()
    )
    return f"{bot}:{text}" if text else str(bot)
