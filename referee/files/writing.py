"""Writes files whole or not at all, and keeps old ones under another name."""

from itertools import count
from pathlib import Path


def set_aside(folder: Path) -> Path:
    """Rename a folder or file, so that a new one can have its name."""
    folder = folder.resolve() if folder.name in ("", "..") else folder
    stem, suffix = (folder.name, "") if folder.is_dir() else (folder.stem, folder.suffix)
    names = (folder.with_name(f"{stem}-{number}{suffix}") for number in count(1))
    return folder.rename(next(name for name in names if not name.exists()))
