"""Where results go, and how they are found again."""

import os
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from referee.errors import InputError
from referee.files.names import DATABASE
from referee.places import cache_folder

_LAST_PLAYED = "last-played"
_NOT_TOURNAMENTS = {"bot.toml", "pyproject.toml", "ruff.toml", "Cargo.toml"}


def is_results(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


def tournament_file_in(folder: Path) -> Path | None:
    """The folder's tournament file, if it has just one."""
    files = [
        file
        for file in folder.glob("*.toml")
        if file.name not in _NOT_TOURNAMENTS and not file.name.startswith(".")
    ]
    return files[0] if len(files) == 1 else None


def default_results(target: Path, suffix: str = "results") -> Path:
    """A folder and the one tournament file in it are the same tournament, with the same results."""
    names = [target]
    if target.is_dir() and (file := tournament_file_in(target)):
        names.append(file)
    elif target.is_file() and tournament_file_in(target.parent) == target:
        names.append(target.parent)
    folders = [_beside(name, suffix) for name in names]
    return next(filter(is_results, folders), folders[0])


def _beside(target: Path, suffix: str) -> Path:
    if target.name in ("", ".."):
        target = target.resolve()
    return target.parent / f"{target.name if target.is_dir() else target.stem}.{suffix}"


def existing_results(path: Path) -> Path | None:
    """The results folder meant by a path: the folder itself, or the target that was run."""
    return next(filter(is_results, (path, default_results(path))), None)


def find_results(path: Path) -> Path:
    if folder := existing_results(path):
        return folder
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    raise InputError(
        f"There are no results in {path} or {default_results(path)}. "
        f"Start with: referee run {path}\nIf you ran it with --out, give that folder."
    )


def new_friendly_folder() -> Path:
    parent = cache_folder() / "games"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y%m%d-%H%M%S}-", dir=parent))
    except OSError as error:
        raise InputError(f"Cannot write in {parent}: {error.strerror}. Use --out.") from None


def remember_played(folder: Path) -> None:
    with suppress(OSError):  # it is only a convenience
        cache_folder().mkdir(parents=True, exist_ok=True)
        (cache_folder() / _LAST_PLAYED).write_bytes(bytes(folder.resolve()))


def last_played() -> Path:
    """The results of the last `referee play`."""
    with suppress(FileNotFoundError):
        if is_results(folder := Path(os.fsdecode((cache_folder() / _LAST_PLAYED).read_bytes()))):
            return folder
    raise InputError(
        "No game has been played. Name a results folder, or try: referee play reference sample"
    )
