"""Works out how to start a bot from its files. What is wrong with them becomes its verdict."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from referee.arena.spec import Program
from referee.errors import InputError
from referee.sdk.loader import FUNCTION
from referee.text import one_line
from referee.tournament.files import read_table
from referee.tournament.schema import BotFile
from referee.tournament.snapshots import Files

MANIFEST = "bot.toml"
_DEFINITION = re.compile(rf"^(?:def +{FUNCTION}\b|{FUNCTION} *=)".encode(), re.MULTILINE)


class Description(NamedTuple):
    manifest: BotFile
    program: Program


def describe(files: Files) -> Description:
    manifest = BotFile()
    try:
        if MANIFEST in files:
            manifest = read_table(files[MANIFEST], BotFile, MANIFEST)
        source = "" if manifest.command else _python_source(files)
    except InputError as error:
        return Description(manifest, broken(error))
    program = Program(source, tuple(manifest.command), tuple(manifest.build), manifest.transport)
    return Description(manifest, program)


def broken(error: InputError) -> Program:
    return Program(problem=one_line(str(error)))


def _python_source(files: Files) -> str:
    if "bot.py" in files:
        return "bot.py"
    sources = [name for name in files if PurePosixPath(name).suffix.lower() == ".py"]
    defining = [
        name
        for name in sources
        if _DEFINITION.search(files[name].read_bytes().removeprefix(b"\xef\xbb\xbf"))
    ]
    if len(candidates := defining or sources) == 1:
        return candidates[0]
    if defining:
        raise InputError(
            f"{' and '.join(defining[:3])} each define {FUNCTION}. Rename the right one to bot.py."
        )
    if sources:
        raise InputError(f"none of its Python files defines {FUNCTION}.")
    raise InputError(f"it has no Python file, and no {MANIFEST} with a `command`.")
