"""What the referee knows of a language that has a starter kit."""

from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from referee.arena import Program
from referee.entries.snapshots import Files
from referee.places import PACKAGE

KITS_FOLDER = PACKAGE / "kits"


class Tool(NamedTuple):
    name: str  # the program or library
    title: str
    trial: tuple[str, ...]  # a command that succeeds where it works


class Language(NamedTuple):
    title: str
    usual_source: str
    function: str
    definition: bytes  # a pattern
    complete: Callable[[Files, str], Program]  # adds to the files what the student left out
    tools: tuple[Tool, ...]
    where_to_get: str = ""
    kit_files: tuple[str, ...] = ()
    tidy: Callable[[Files], None] = lambda files: None  # gives files the names that they need
    other_names: tuple[str, ...] = ()  # for `new --language`
    other_suffixes: tuple[str, ...] = ()
    # Where several languages define the function, the lowest is the bot. Give a new language
    # a higher one, so that it changes no entry that plays already.
    rank: int = 0
    to_propose: str = "propose"  # completes "... your best move after each depth"
    debug_flags: tuple[str, ...] = ()  # for a build that says where it crashes

    @property
    def suffixes(self) -> tuple[str, ...]:
        return Path(self.usual_source).suffix, *self.other_suffixes


def files_ending(files: Iterable[str], *suffixes: str) -> list[str]:
    return [name for name in files if Path(name).suffix.lower() in suffixes]


def as_arguments(files: Files, *suffixes: str) -> list[str]:
    return [f"./{name}" for name in sorted(files_ending(files, *suffixes))]  # never a flag


def add_beside(files: Files, source: str, language: str, *names: str) -> None:
    for name in names:
        files.setdefault(str(PurePosixPath(source).with_name(name)), KITS_FOLDER / language / name)
