"""A bot's options: what can be sent to it, and how they are typed after a colon."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any

import msgpack
from pydantic import AfterValidator, JsonValue, TypeAdapter, ValidationError

from referee.errors import InputError

PLAIN_OPTIONS = r"\w[\w-]*\s*="  # how they start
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
    if text.startswith("{"):
        try:
            return TypeAdapter(Options).validate_json(text)
        except ValidationError as error:
            problem = error.errors()[0]["msg"].removeprefix("Value error, ")
            raise InputError(f"The options {text[:60]!r} cannot be used: {problem}.") from None
    options = {}
    for item in text.split(","):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not (key and equals):
            raise InputError(f"The option {item!r} should be written like depth=4.")
        options[key] = typed_value(value)
    try:
        return sendable(options)
    except ValueError as error:
        raise InputError(f"The options {text[:60]!r} cannot be sent: {error}.") from None


def typed_value(value: str) -> Any:
    if re.fullmatch(r"[-+]?\d{1,30}", value):
        return int(value)
    if re.fullmatch(r"[-+]?(\d{1,30}\.?\d*|\.\d+)([eE][-+]?\d\d?)?", value):
        return float(value)
    return {"true": True, "false": False}.get(value.lower(), value)


def with_options(bot: object, options: dict[str, Any]) -> str:
    """As it is typed: reference:depth=4, or in JSON where that would read back otherwise."""
    plain = ",".join(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}"
        for key, value in options.items()
    )
    with suppress(InputError):
        is_typeable = plain.isprintable() and re.match(PLAIN_OPTIONS, plain)
        if is_typeable and repr(parse_options(plain)) == repr(options):
            return f"{bot}:{plain}"
    return f"{bot}:{json.dumps(options, separators=(',', ':'))}" if options else str(bot)
