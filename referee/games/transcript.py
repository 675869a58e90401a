"""A finished game as plain values, for a file that other programs read."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Side(NamedTuple):
    name: str
    entry: str
    clock: tuple[float, float] | None  # seconds at the start and added a move, if unused time stays


class TimedMove(NamedTuple):
    move: str
    seconds: float | None = None  # an opening's has none
    info: Mapping[str, Any] = {}  # what its bot reported


class Transcript(NamedTuple):
    event: str
    date: str  # like 2026-11-30, or nothing
    number: int
    stage: str
    players: dict[str, Side]  # by colour
    start: str
    moves: list[TimedMove]  # forced passes included
    points: dict[str, float]
    score: dict[str, int] | None
    ending: str  # as in a record, or "adjudication"
    verdict: str
