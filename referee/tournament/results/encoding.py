"""The results format: its tables, and the stored key of every field.

A field can be renamed here, with no change to any folder. To change what is stored, add a key
whose field has a default, or else a step in `migrations.py`.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from referee.arena import CourseEnvironment, Ending, GameRecord, Limits, Program
from referee.entries import Author, CourseFiles, Entry
from referee.formats import Fixture, GameResult
from referee.games.openings import Setup
from referee.tournament.openings import Openings
from referee.tournament.results.apply_rulings import Ruling
from referee.tournament.results.migrations import current_record, current_settings
from referee.tournament.results.stored_game import GameSummary
from referee.tournament.settings import Benchmark, Settings

FORMAT = 2

SCHEMA = """
CREATE TABLE settings (json TEXT NOT NULL);
CREATE TABLE entries (position INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE runs (started TEXT NOT NULL, json TEXT NOT NULL);
CREATE TABLE rulings (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match TEXT NOT NULL,
    number INTEGER NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    rulings INTEGER NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
"""


def _keys(same: str, **renamed: str) -> dict[str, str]:
    return {key: key for key in same.split()} | renamed


# For each type, the field that each stored key holds.
_FIELDS: dict[type, dict[str, str]] = {
    Settings: _keys(
        "name game format seed prizes seeding pairs extra_pairs limits openings rounds tie_break "
        "league top games course margin odds keep_alive benchmarks environment secret events"
    ),
    Openings: _keys("book drawn"),
    Limits: _keys(
        "move_time grace start_time build_time memory_mb scratch_mb clock sandbox untimed "
        "bank carry_over win_score draw_score timeout_draws"
    ),
    Entry: _keys(
        "id name digest program options authors prize source built_in listed_options course",
        late="is_late",
    ),
    Program: _keys("source command build transport speaks kit compiler guest problem note"),
    CourseFiles: _keys("starter adapter encoding digest exclude"),
    CourseEnvironment: _keys("read env requirements requirements_file"),
    Author: _keys("name id email site_id"),
    Ruling: _keys("kind entry reason at replacement kept"),
}
# The keys whose values are more than JSON's own.
_DECODERS: dict[tuple[type, str], Callable[[Any], object]] = {
    (Settings, "limits"): lambda data: _build(Limits, data),
    (Settings, "benchmarks"): lambda rows: tuple(
        Benchmark(entry=entry, share=share, points=points) for entry, share, points in rows
    ),
    (Settings, "openings"): lambda data: Openings(
        **{key: tuple(Setup(start, tuple(moves)) for start, moves in data[key]) for key in data}
    ),
    (Settings, "course"): lambda data: data and _build(CourseFiles, data),
    (Settings, "environment"): lambda data: data and _build(CourseEnvironment, data),
    (Entry, "course"): lambda data: data and _build(CourseFiles, data),
    (Entry, "program"): lambda data: _build(Program, data),
    (Entry, "authors"): lambda rows: tuple(_build(Author, data) for data in rows),
    (Entry, "source"): Path,
    (Ruling, "replacement"): lambda data: data and _build(Entry, data),
}

T = TypeVar("T")


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=_as_json)


def decode(kind: type[T], text: str) -> T:
    data = json.loads(text)
    return _build(kind, current_settings(data) if kind is Settings else data)


def decode_record(text: str | bytes) -> GameRecord:
    return GameRecord.from_json(current_record(json.loads(text)))


def _as_json(value: object) -> object:
    if isinstance(value, Benchmark):
        return [value.entry, value.share, value.points]
    if isinstance(value, Path):
        return str(value)
    return {key: getattr(value, name) for key, name in _FIELDS[type(value)].items()}


def _build(kind: type[T], data: dict[str, Any]) -> T:
    names = _FIELDS[kind]
    decoders = {key: _DECODERS.get((kind, key)) or _frozen for key in data}
    return kind(**{names[key]: decoders[key](data[key]) for key in data})


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def encode_summary(game: GameSummary) -> str:
    result = game.result
    values = [result.points, result.score, result.failed_unmoved, game.ending, game.at_fault]
    return encode([*values, game.has_moved, *([game.reason] if game.reason else [])])


def decode_summary(
    game_id: int, match: str, number: int, first: str, second: str, rulings: int, text: str
) -> GameSummary:
    points, score, failed, ending, at_fault, has_moved, reason = _verdict(text)
    result = GameResult(Fixture(match, number, first, second), points, score, failed)
    return GameSummary(game_id, result, ending, at_fault, has_moved, rulings, reason)


@lru_cache(maxsize=4096)
def _verdict(text: str) -> tuple[Any, ...]:
    """Thousands of games have only a few hundred different ones."""
    points, score, failed, ending, at_fault, has_moved, *reason = json.loads(text)
    sides = (tuple(at_fault), tuple(has_moved))
    return (*map(tuple, (points, score, failed)), Ending(ending), *sides, "".join(reason))
