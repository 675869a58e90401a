"""A position as the data that msgpack and JSON can both carry."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

_AS_THEY_ARE = frozenset([str, bool, float, type(None)])


def as_plain(value: Any) -> Any:
    """A NamedTuple or a dataclass becomes a map. Raises TypeError for what has no such form."""
    if type(value) in _AS_THEY_ARE or (type(value) is int and -(2**63) <= value < 2**64):
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {key: as_plain(item) for key, item in zip(value._fields, value, strict=True)}
    if isinstance(value, tuple | list):
        return [*map(as_plain, value)]
    if isinstance(value, set | frozenset):
        return sorted(map(as_plain, value))
    if isinstance(value, Mapping) and all(type(key) in (str, int) for key in value):
        return {str(key): as_plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: as_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        raise TypeError("a dict's keys must be text or whole numbers")
    raise TypeError(f"{type(value).__name__} is not plain data")
