"""Stops a ladder whose database brings code of its game that this user has never run."""

import re
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from referee.entries.game_files import LADDERS_COPIES
from referee.entries.snapshots import Files, write_snapshot
from referee.errors import InputError
from referee.files.names import LADDER_DATABASE
from referee.games.loading import library_folder
from referee.text import quoted


def require_known(stored: Iterable[tuple[str, str, bytes]], ladder: Path) -> None:
    """Each version of its game that has not been run here is written out, to be read."""
    unknown: dict[Path, Files] = {}
    for digest, name, data in stored:
        if not (re.fullmatch(r"[0-9a-f]{32}", digest) and _is_inside(name)):
            database = ladder / LADDER_DATABASE
            raise InputError(f"{database} is damaged: a file of its game has a bad name.")
        if not library_folder(digest).is_dir():
            unknown.setdefault(ladder / LADDERS_COPIES / digest, {})[name] = data
    for folder, files in unknown.items():
        write_snapshot(files, folder)
    if commands := [f"  {quoted('referee', 'games', folder)}" for folder in unknown]:
        lead = (
            f"{ladder} brings code of its game that has not been run here. It would run "
            "unconfined, so read it first. If you trust it:"
        )
        raise InputError("\n".join([lead, *commands]))


def _is_inside(name: str) -> bool:
    path = PureWindowsPath(name)  # which takes both kinds of slash
    return not path.anchor and ".." not in path.parts
