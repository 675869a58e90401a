"""A copy of a ladder, made while it runs."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.errors import InputError, MachineError
from referee.files.names import LADDER_DATABASE
from referee.ladder.store import require_ladder


def back_up(folder: Path, copy: Path) -> None:
    """SQLite's own backup starts again at each write, so it might never end. VACUUM INTO does."""
    require_ladder(folder)
    if copy.exists():
        raise InputError(f"{copy} exists, and was left as it is. Give a new name.")
    with TemporaryDirectory(prefix=".", dir=copy.parent) as private:
        (draft := Path(private, LADDER_DATABASE)).touch(0o600)
        try:
            with closing(sqlite3.connect(folder / LADDER_DATABASE, timeout=30)) as database:
                database.execute("VACUUM INTO ?", [str(draft)])
        except sqlite3.Error as error:
            raise MachineError(f"Cannot copy {folder} to {copy}: {error}.") from error
        draft.replace(copy)
