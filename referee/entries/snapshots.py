"""An entry's files, their content hash, and the copy of them that the games are played from."""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping
from functools import cache
from io import BufferedReader, BytesIO
from pathlib import Path, PurePosixPath

from referee.entries.clutter import CACHES, ENVIRONMENT_MARK, LEFT_BY_BROWSING, NODE_PACKAGES
from referee.errors import InputError
from referee.files.names import DATABASE, LOCK, OUR_FOLDERS

MAX_ENTRY_BYTES = 128 << 20
MAX_ENTRY_FILES = 5_000
_LONGEST_PATH = 1000
_MARKS = (ENVIRONMENT_MARK, DATABASE, LOCK)
_CACHES = {*CACHES, NODE_PACKAGES}

Files = dict[str, Path | bytes]  # by path inside the bot's folder, with / between the parts


def content(file: Path | bytes) -> bytes:
    return file if isinstance(file, bytes) else file.read_bytes()


def opened(file: Path | bytes) -> BufferedReader | BytesIO:
    """For an engine or a model, which is too large to be read whole for nothing."""
    return BytesIO(file) if isinstance(file, bytes) else file.open("rb")


def is_clutter(path: Path) -> bool:
    """Hidden, a cache, a virtual environment or results: no part of a bot."""
    name = path.name
    return name.startswith(".") or name in _CACHES or any(os.path.lexists(path / m) for m in _MARKS)


@cache
def excluder(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Whether a path is left out by these lines of a .gitignore. Raises ValueError."""
    if not patterns:
        return lambda path: False
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


def list_files(source: Path, exclude: tuple[str, ...] = ()) -> Files:
    """Raises InputError for what the entry's author must mend."""
    try:
        files = {source.name: source} if source.is_file() else _walk(source.resolve(), exclude)
        check_size(files)
    except OSError as error:
        raise InputError(f"{Path(error.filename).name} cannot be read: {error.strerror}") from None
    if unreadable := [name for name, path in files.items() if not os.access(path, os.R_OK)]:
        raise InputError(f"{unreadable[0]} cannot be read")
    return Files(sorted(files.items()))


def check_size(files: Mapping[str, Path | bytes]) -> None:
    sizes = (len(f) if isinstance(f, bytes) else f.stat().st_size for f in files.values())
    if sum(sizes) > MAX_ENTRY_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_ENTRY_BYTES >> 20} MB")
    folders = {folder for name in files for folder in PurePosixPath(name).parents[:-1]}
    if len(files) + len(folders) > MAX_ENTRY_FILES:
        raise InputError(f"it has more than {MAX_ENTRY_FILES:,} files")


def is_snapshot(path: Path) -> bool:
    """Or the one file of a snapshot, in a results folder."""
    places = path.absolute().parents[:2]
    return any(each.name == "snapshots" and (each.parent / DATABASE).exists() for each in places)


def _walk(root: Path, exclude: tuple[str, ...]) -> dict[str, Path]:
    files = {}
    folders, seen = [root], 0
    while folders:
        for path in folders.pop().iterdir():
            name = path.relative_to(root).as_posix()
            is_excluded = exclude and excluder(exclude)(name + "/" * path.is_dir())
            if is_clutter(path) or OUR_FOLDERS.fullmatch(path.name) or is_excluded:
                continue
            seen += 1
            if seen > MAX_ENTRY_FILES or len(os.fsencode(name)) > _LONGEST_PATH:
                limits = f"{MAX_ENTRY_FILES:,} files, or a path of over {_LONGEST_PATH:,} bytes"
                raise InputError(f"it has more than {limits}")
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(root)):
                raise InputError(f"{name} is a link, and not to a file in the bot's own folder")
            if path.is_dir():
                folders.append(path)
            elif path.is_file():
                files[name] = path
    return files


def digest_of(files: Files) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        with opened(files[name]) as file:
            digest.update(os.fsencode(name) + b"\0" + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def snapshot_problem(snapshot: Path, digest: str) -> str:
    """How it differs from what was copied, as the end of a sentence; or nothing."""
    try:
        # Git and some archivers drop a folder that is empty.
        files = list_files(snapshot) if snapshot.exists() else {}
    except InputError as error:
        return f"cannot be checked, as {error}: {snapshot}"
    if digest_of(files) != digest:
        return f"{'has been changed' if snapshot.exists() else 'is missing'}: {snapshot}"
    # The hash skips clutter, but a game is given the whole folder, and Python trusts __pycache__.
    added = sorted(
        path
        for folder, _, names in os.walk(snapshot)
        for path in (Path(folder, name) for name in set(names) - LEFT_BY_BROWSING)
        if path.relative_to(snapshot).as_posix() not in files
    )
    if not added:
        return ""
    how_many = "a file added" if len(added) == 1 else f"{len(added):,} files added, such as"
    return f"has had {how_many}: {added[0]}"


def write_snapshot(files: Files, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)  # left by a start that was interrupted
    target.mkdir(parents=True)
    for name, file in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        with opened(file) as source, (target / name).open("wb") as copy:
            shutil.copyfileobj(source, copy)
