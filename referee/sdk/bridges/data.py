"""A game's data for a program with no parser: text under paths, like position.pits[3]."""

import json
from collections.abc import Iterator, Mapping
from math import isfinite
from typing import Any

from referee.games import AnyGame


def data_of(game: AnyGame, wire: Mapping[str, Any]) -> dict[str, Any]:
    return {"parameters": dict(game.parameters), **wire}


def flattened(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    """A list or a map has its length under its own path. The items of a map are its keys."""
    if isinstance(value, dict):
        if path:
            yield from flattened(list(value), path)
        for key, item in value.items():
            yield from flattened(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        yield path, str(len(value))
        for index, item in enumerate(value):
            yield from flattened(item, f"{path}[{index}]")
    else:
        yield path, "" if value is None else str(int(value) if isinstance(value, bool) else value)


def as_json(value: Any) -> str:
    return json.dumps(_for_javascript(value), default=str)


def _for_javascript(value: Any) -> Any:
    """A number that it would round or refuse becomes text, which BigInt or Number can read."""
    if isinstance(value, dict):
        return {key: _for_javascript(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_for_javascript, value)]
    if isinstance(value, float) and not isfinite(value):
        return json.dumps(value)
    return str(value) if isinstance(value, int) and abs(value) > 2**53 else value
