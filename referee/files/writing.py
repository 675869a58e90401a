"""Writes files whole or not at all, and keeps old ones under another name."""

import os
import secrets
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Self

from referee.errors import InputError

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

    def add(self, path: Path, content: Content) -> None:
        try:
            if path.exists() and not path.is_file():  # such as /dev/stdout
                return _write(path, content)
            target = Path(os.path.realpath(path))  # a link stays a link
            draft = target.with_name(f".{secrets.token_hex(8)}.draft")
            draft.touch()
            self._targets[draft] = target
            if target.exists():
                target.open("ab").close()  # one that may not be written is not replaced either
                shutil.copymode(target, draft)
            _write(draft, content)
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from error


def write_whole(path: Path, content: Content) -> None:
    with Drafts() as drafts:
        drafts.add(path, content)


def write_new(path: Path, content: Content) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and was left as it is. Give a new name with --out.")
    write_whole(path, content)


def _write(path: Path, content: Content) -> None:
    if isinstance(content, bytes):
        path.write_bytes(content)
        return
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines([content] if isinstance(content, str) else content)


def set_aside(folder: Path) -> Path:
    """Rename a folder or file, so that a new one can have its name."""
    folder = folder.resolve() if folder.name in ("", "..") else folder
    stem, suffix = (folder.name, "") if folder.is_dir() else (folder.stem, folder.suffix)
    names = (folder.with_name(f"{stem}-{number}{suffix}") for number in count(1))
    return folder.rename(next(name for name in names if not name.exists()))
