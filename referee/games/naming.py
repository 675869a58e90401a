"""The text that says which game is meant, like "kalah:pits=7,seeds=7".

A game that came as a file has the digest of its files after its name, like "nim@3fa2…:stones=21".
Settings, jobs and records hold that text, so each says exactly which rules it means.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Any, NamedTuple

from referee.errors import suggest

Parameters = Mapping[str, Any]

KINDS_OF_VALUE = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_WITH_PARAMETERS = re.compile(r"(.+?):((?:\s*\w[\w-]*\s*=|\{).*|[\w ,.-]+|[\w-]+\s*,.*)", re.DOTALL)
_WITH_DIGEST = re.compile(r"([^/\\]+)@([0-9a-f]{32})")


class ParameterError(ValueError):
    """The text is a sentence, less its full stop."""


class GameId(NamedTuple):
    name: str
    digest: str = ""
    parameters: str = ""  # as they are typed

    @classmethod
    def read(cls, text: str) -> "GameId":
        name, parameters = (
            found.groups() if (found := _WITH_PARAMETERS.fullmatch(text)) else (text, "")
        )
        name, digest = found.groups() if (found := _WITH_DIGEST.fullmatch(name)) else (name, "")
        return cls(name, digest, parameters)

    @classmethod
    def of(cls, name: str, digest: str, values: Parameters) -> "GameId":
        texts = [value for value in values.values() if isinstance(value, str)]
        if all(re.fullmatch(r"[\w./+-]*", text) for text in texts):
            return cls(name, digest, write_parameters(values))
        return cls(name, digest, json.dumps(values, separators=(",", ":")))

    @property
    def label(self) -> str:
        """For people, who need no digest."""
        return str(self._replace(digest=""))

    def __str__(self) -> str:
        return (
            self.name
            + f"@{self.digest}" * bool(self.digest)
            + f":{self.parameters}" * bool(self.parameters)
        )


def write_parameters(values: Parameters) -> str:
    return ",".join(
        f"{k}={str(v).lower() if isinstance(v, bool) else v}" for k, v in values.items()
    )


def read_parameters(text: str, defaults: Parameters) -> dict[str, Any]:
    """Each is read as its default's type, if it can be."""
    if text.startswith("{"):
        try:
            return dict(json.loads(text))
        except (ValueError, RecursionError):
            raise ParameterError("Its parameters start with {, and are not JSON") from None
    values: dict[str, Any] = {}
    for item in filter(str.strip, text.split(",")):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not equals:
            raise ParameterError(f"The parameter {item!r} should be written like size=6")
        if key in values:
            raise ParameterError(f"`{key}` is given twice")
        values[key] = _typed(value, type(defaults.get(key)))
    return values


def _typed(text: str, kind: type) -> Any:
    if kind is bool:
        return {"true": True, "false": False}.get(text.lower(), text)
    with suppress(ValueError):
        return kind(text) if kind in (int, float) else text
    return text


def checked_parameters(defaults: Parameters, given: Parameters) -> dict[str, Any]:
    values = dict(defaults)
    for key, value in given.items():
        if key not in defaults:
            known = (
                f"Its parameters are {write_parameters(defaults)}" if defaults else "It has none"
            )
            raise ParameterError(f"It has no parameter {key!r}.{suggest(key, defaults)} {known}")
        kind = type(defaults[key])
        fits = type(value) is kind or (kind is float and type(value) is int)
        if not fits or (kind in (int, float) and not (abs(value) < 2**63 and isfinite(value))):
            raise ParameterError(f"`{key}` must be {KINDS_OF_VALUE.get(kind)}, and is {value!r}")
        values[key] = kind(value)
    return values
