"""Writes files whole or not at all, and keeps old ones under another name."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Self

from referee.errors import InputError
from referee.text import quoted

Content = bytes | str | Iterable[str]


class Drafts:
    """Files that take their places only once all of them are written."""

    def __init__(self) -> None:
        self._targets: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        try:
            for draft, target in () if error else self._targets.items():
                draft.replace(target)
        finally:
            for draft in self._targets:
                draft.unlink(missing_ok=True)

    def add(self, path: Path, content: Content, private: bool = False) -> None:
        """A `private` file is for its owner alone, whatever it replaces."""
        try:
            if path.exists() and not path.is_file():  # such as /dev/stdout
                return _write(path, content)
            target = Path(os.path.realpath(path))  # a link stays a link
            draft = target.with_name(f".{secrets.token_hex(8)}.draft")
            draft.touch(0o600 if private else 0o666)
            self._targets[draft] = target
            if target.exists():
                target.open("ab").close()  # one that may not be written is not replaced either
                if not private:
                    shutil.copymode(target, draft)
            _write(draft, content)
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from error


def write_whole(path: Path, content: Content, private: bool = False) -> None:
    with Drafts() as drafts:
        drafts.add(path, content, private)


def write_new(path: Path, content: Content, private: bool = False) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and was left as it is. Give a new name with --out.")
    write_whole(path, content, private)


def _write(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        path.write_bytes(content)
        return
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines([content] if isinstance(content, str) else content)


def make_private(folder: Path) -> None:
    """For students' code or links. It may have been made by hand, or restored from a backup."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if sys.platform == "win32" or not (status := folder.stat()).st_mode & 0o077:
        return
    try:
        folder.chmod(status.st_mode & ~0o077)
    except OSError:  # if it is our own, its disk is read-only or has no modes
        if status.st_uid != os.geteuid() and status.st_mode & 0o007:
            raise InputError(
                f"{folder} is for students' code, and anyone on this machine can open it. "
                f"Have its owner run: chmod o= {quoted(folder)}"
            ) from None


def set_aside(folder: Path) -> Path:
    """Rename a folder or file, so that a new one can have its name."""
    folder = folder.resolve() if folder.name in ("", "..") else folder
    stem, suffix = (folder.name, "") if folder.is_dir() else (folder.stem, folder.suffix)
    names = (folder.with_name(f"{stem}-{number}{suffix}") for number in count(1))
    return folder.rename(next(name for name in names if not name.exists()))
