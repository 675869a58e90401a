"""A checksum of each row and log, stored as it is written, so that a later edit shows.

It covers a row as SQLite holds it, and knows nothing of what is inside.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

TABLES = ("settings", "entries", "runs", "rulings", "games")
LOGS = "logs"

# `sha256` is null for what the folder held before it had this table.
_SCHEMA = """
CREATE TABLE checksums (
    place TEXT NOT NULL, key NOT NULL, sha256 TEXT, PRIMARY KEY (place, key)
) WITHOUT ROWID
"""
# If a removed row's key is used again, the first checksum stays, and so the removal still shows.
_ADD = "INSERT OR IGNORE INTO checksums VALUES (?, ?, ?)"


class StoredItem(NamedTuple):
    place: str  # a table, or LOGS
    key: int | str  # the row's id, or the file's name


class Finding(Enum):
    CHANGED = auto()
    GONE = auto()
    ADDED = auto()
    UNCHECKED = auto()  # written by a release that stored no checksums


class Checksums:
    """It writes inside the caller's transaction, so a row and its checksum are stored together."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self._logs = folder / LOGS

    def exist(self) -> bool:
        return bool(self._database.execute("PRAGMA table_info(checksums)").fetchall())

    def begin_new(self) -> None:
        self._database.execute(_SCHEMA)
        rows = self._of_rows(*TABLES)
        self._database.executemany(_ADD, [(*item, digest) for item, digest in rows.items()])

    def begin_late(self) -> None:
        """What is there may have been edited already, so it is listed and not vouched for."""
        self._database.execute(_SCHEMA)
        self._database.executemany(_ADD, [(*item, None) for item in self._of_everything()])

    def add_row(self, table: str, key: int) -> None:
        row = self._database.execute(f"SELECT * FROM {table} WHERE rowid = ?", [key]).fetchone()
        self._database.execute(_ADD, [table, key, _of_row(row)])

    def add_log(self, log: Path) -> None:
        self._database.execute(_ADD, [LOGS, log.name, _of_file(log)])

    @contextmanager
    def updating(self, *tables: str) -> Iterator[None]:
        """Only a row that was intact gets a new checksum, or an update would hide an edit."""
        stored = self._stored(*tables) if self.exist() else {}
        intact = {item for item, old in self._of_rows(*tables).items() if stored.get(item) == old}
        yield
        query = "UPDATE checksums SET sha256 = ? WHERE place = ? AND key = ?"
        for item, new in self._of_rows(*tables).items():
            if item in intact:
                self._database.execute(query, [new, *item])

    def compare(self) -> dict[StoredItem, Finding]:
        """Every item that is not known to be as it was written."""
        self._database.execute("SAVEPOINT comparing")  # one view, while a run goes on storing
        try:
            if not self.exist():
                return dict.fromkeys(self._of_everything(), Finding.UNCHECKED)
            stored, found = self._stored(*TABLES, LOGS), self._of_everything()
        finally:
            self._database.execute("RELEASE comparing")
        findings = {}
        for item, digest in found.items():
            if item not in stored:
                findings[item] = Finding.ADDED
            elif stored[item] != digest:
                findings[item] = Finding.CHANGED if stored[item] else Finding.UNCHECKED
        return findings | {item: Finding.GONE for item in stored if item not in found}

    def _stored(self, *places: str) -> dict[StoredItem, str | None]:
        query = "SELECT key, sha256 FROM checksums WHERE place = ?"
        return {
            StoredItem(place, key): digest
            for place in places
            for key, digest in self._database.execute(query, [place])
        }

    def _of_rows(self, *tables: str) -> dict[StoredItem, str]:
        return {
            StoredItem(table, key): _of_row(row)
            for table in tables
            for key, *row in self._database.execute(f"SELECT rowid, * FROM {table}")
        }

    def _of_everything(self) -> dict[StoredItem, str]:
        digests = self._of_rows(*TABLES)
        (last_game,) = self._database.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()
        for log in sorted(self._logs.glob("*.txt")):
            game = log.name.partition("-")[0]
            # A later game's is being stored just now, or a kill came before its commit.
            if game.isdecimal() and int(game) <= last_game:
                digests[StoredItem(LOGS, log.name)] = _of_file(log)
        return digests


def _of_row(values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=repr).encode()).hexdigest()


def _of_file(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
