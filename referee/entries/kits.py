"""The starter kits. An entry with just the student's own source gets the rest of its kit added."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from referee.arena.spec import Program
from referee.entries.languages import LANGUAGES
from referee.entries.languages.base import KITS_FOLDER, files_ending
from referee.entries.snapshots import Files, content
from referee.errors import InputError

_KIT_FILES = {file: name for name, each in LANGUAGES.items() for file in each.kit_files}


def kit_files_in(files: Files) -> Iterator[str]:
    """Those that are as this release would add them."""
    for path in files:
        name = PurePosixPath(path).name
        if name in _KIT_FILES:
            ours = content(KITS_FOLDER / _KIT_FILES[name] / name)
            if content(files[path]).endswith(ours):  # it may have been put in a package
                yield path


def program_from_source(files: Files) -> Program:
    """For an entry with no `command`. Raises InputError if no one file is the bot."""
    language, source = _main_source(files)
    program = LANGUAGES[language].complete(files, source)
    return program if program.source else replace(program, speaks="lines", kit=language)


def _main_source(files: Files) -> tuple[str, str]:
    """bot.py; else the file that defines the function; else the likeliest one."""
    if "bot.py" in files:
        return "python", "bot.py"
    own = [
        (language, name)
        for language, kit in LANGUAGES.items()
        for name in files_ending(files, kit.suffix)
        if PurePosixPath(name).name not in _KIT_FILES
    ]
    if not own:
        raise InputError(
            "it has no Python, Java, C or JavaScript file, and no bot.toml with a `command`."
        )
    defining = [
        (k, name) for k, name in own if re.search(LANGUAGES[k].definition, content(files[name]))
    ]
    candidates = defining or own
    candidates = [
        (k, name) for k, name in candidates if name == LANGUAGES[k].usual_source
    ] or candidates
    if len(candidates) == 1:
        return candidates[0]
    kit = LANGUAGES[candidates[0][0]]
    if not defining:
        raise InputError(f"none of its {kit.title} files defines {kit.function}.")
    raise InputError(
        f"{' and '.join(name for _, name in candidates[:3])} each define {kit.function}. "
        f"Keep one, or rename the right one to {kit.usual_source}."
    )
