"""The results folder: one SQLite file of what was decided, beside snapshots and logs."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from referee.arena import GameRecord
from referee.entries import Entry, take_snapshot
from referee.entries.game_files import keep_copy, require_trust
from referee.errors import InputError, MachineError
from referee.files.names import DATABASE
from referee.formats import FORMATS, Fixture
from referee.games import GameId, find_game
from referee.games.luck import new_secret
from referee.text import one_line, quoted
from referee.tournament.results import encoding
from referee.tournament.results.apply_rulings import CurrentEntries, Ruling
from referee.tournament.results.checksums import LOGS, TABLES, Checksums, Finding, StoredItem
from referee.tournament.results.stored_game import GameSummary, StoredGame
from referee.tournament.settings import Plan, Settings
from referee.version import __version__

_ADD_RULING = "INSERT INTO rulings VALUES (NULL, ?)"
_KEY = "id, match, number, first, second, rulings"
# What a stored value of the wrong kind raises, in the code that uses it.
BAD_VALUE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


class Store:
    def __init__(self, folder: Path, writing: bool = False) -> None:
        self.folder = folder
        self._writing = writing
        self._added: StoredGame | None = None  # the last one, which is soon asked for again
        if not (folder / DATABASE).stat().st_size:  # SQLite would take it for a new database
            raise self._damaged("it is empty")
        with self._reading():
            self._database = sqlite3.connect(folder / DATABASE, timeout=30)
        self._checksums = Checksums(self._database, folder)
        try:
            self._refuse_unreadable()
            if writing:
                self._prepare_to_write()
        except BaseException:
            self._database.close()
            raise

    def _refuse_unreadable(self) -> None:
        """Before anything is written. Game records are many, so each is checked when it is read."""
        with self._reading():
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > encoding.FORMAT:
                raise InputError(
                    f"{self.folder} has results of format {version}, and this referee reads format "
                    f"{encoding.FORMAT}. Upgrade the referee to open it."
                )
            self._is_older = version < encoding.FORMAT
            if version < 1:
                raise self._damaged("it has no format version")
            for table in TABLES:
                self._database.execute(f"SELECT * FROM {table} LIMIT 0")
        if self.settings.format not in FORMATS:
            raise self._damaged(
                f"there is no tournament format {self.settings.format!r}",
                "If a later release wrote it, upgrade the referee.",
            )
        require_trust(self.folder, GameId.read(self.settings.game).digest)
        self.every_bot()
        self.runs()
        if self._writing:
            self.summaries()

    def _prepare_to_write(self) -> None:
        with self._saving():
            (self.folder / LOGS).mkdir(exist_ok=True)
            # Watchers never hold up a write, and a write costs no wait for the disk.
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = NORMAL")
        with self.exclusive():
            if not self._checksums.exist():
                self._checksums.begin_late()

    @staticmethod
    def create(folder: Path, plan: Plan, rulings: Sequence[Ruling] = ()) -> None:
        """The database appears last and all at once, so a folder that has one is whole."""
        draft = folder / f"{DATABASE}.draft"
        settings = plan.settings
        settings = replace(settings, secret=new_secret() * find_game(settings.game).has_luck)
        try:
            keep_copy(settings.game, folder)
            for entry in plan.entries:
                take_snapshot(entry, _snapshot(folder, entry))
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {encoding.SCHEMA}")
                database.execute(f"PRAGMA user_version = {encoding.FORMAT}")
                database.execute("INSERT INTO settings VALUES (?)", [encoding.encode(settings)])
                rows = [(n, encoding.encode(entry)) for n, entry in enumerate(plan.entries)]
                database.executemany("INSERT INTO entries VALUES (?, ?)", rows)
                database.executemany(_ADD_RULING, [[encoding.encode(ruling)] for ruling in rulings])
                Checksums(database, folder).begin_new()
            draft.replace(folder / DATABASE)
        except (OSError, sqlite3.Error) as error:
            raise MachineError(f"Cannot write to {folder}: {error}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if isinstance(error, BAD_VALUE):
                self._blame_an_edit(error)
        finally:
            if self._writing:
                # One plain file opens anywhere, even on a read-only disk. A watcher may stop this.
                with suppress(sqlite3.Error):
                    self._database.execute("PRAGMA busy_timeout = 0")
                    self._database.execute("PRAGMA journal_mode = DELETE")
            self._database.close()

    def _blame_an_edit(self, error: Exception) -> None:
        """An edited value can fail anywhere. If every row is intact, the fault is the referee's."""
        findings = {finding for item, finding in self.findings().items() if item.place != LOGS}
        cause = one_line(f"{type(error).__name__}: {error}")
        if findings == {Finding.UNCHECKED}:
            raise InputError(
                f"{self.folder / DATABASE} may be damaged, and is too old to have checksums "
                f"that would tell ({cause})."
            ) from error
        if findings:
            advice = f"To see what differs: referee verify {quoted(self.folder)}"
            raise self._damaged(f"it was edited, and cannot be used ({cause})", advice) from error

    def findings(self) -> dict[StoredItem, Finding]:
        """The rows and logs that are not known to be as they were written."""
        with self._reading():
            return self._checksums.compare()

    @cached_property
    def settings(self) -> Settings:
        with self._reading("the settings"):
            ((text,),) = self._database.execute("SELECT json FROM settings")
            return encoding.decode(Settings, text)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.entries_by_position().values())

    def entries_by_position(self) -> dict[int, Entry]:
        with self._reading("an entry"):
            rows = self._database.execute("SELECT position, json FROM entries ORDER BY position")
            return {position: encoding.decode(Entry, text) for position, text in rows}

    def amend(self, settings: Settings, entries: Sequence[Entry]) -> None:
        """For a change that alters no game."""
        with self._saving(), self._database, self._checksums.updating("settings", "entries"):
            self._database.execute("UPDATE settings SET json = ?", [encoding.encode(settings)])
            rows = [(encoding.encode(entry), n) for n, entry in enumerate(entries)]
            self._database.executemany("UPDATE entries SET json = ? WHERE position = ?", rows)
            self._raise_format()
        self.settings = settings

    def _raise_format(self) -> None:
        """With the first change, so that a refused command leaves the folder as it was."""
        if self._is_older:
            self._database.execute(f"PRAGMA user_version = {encoding.FORMAT}")

    def rulings(self, after: int = 0) -> list[Ruling]:
        query = "SELECT json FROM rulings ORDER BY number LIMIT -1 OFFSET ?"
        with self._reading("a ruling"):
            return [
                encoding.decode(Ruling, text) for (text,) in self._database.execute(query, [after])
            ]

    def add_ruling(self, ruling: Ruling, admitted: Entry | None = None) -> None:
        with self._saving(), self._database:
            if admitted:
                self._insert("entries", None, encoding.encode(admitted))
            self._insert("rulings", None, encoding.encode(ruling))

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """No other process stores anything from now until this one does."""
        with self._saving(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def every_bot(self) -> list[Entry]:
        """The entries as they began, and each replacement."""
        return [*self.entries, *filter(None, (ruling.replacement for ruling in self.rulings()))]

    def snapshot(self, entry: Entry) -> Path:
        return _snapshot(self.folder, entry)

    def log(self, game_id: int, color: str) -> Path:
        return self.folder / LOGS / f"{game_id}-{color}.txt"

    def current(self) -> CurrentEntries:
        """The entries, as the rulings so far leave them."""
        rulings = self.rulings()  # first, so that any entry which one admits is there
        return CurrentEntries(self.entries, rulings)

    def add_run(self, conditions: dict[str, Any]) -> None:
        with self._saving(), self._database:
            self._insert("runs", now(), _with_version(conditions))

    def amend_run(self, conditions: dict[str, Any]) -> None:
        """The latest one, as machines join it."""
        query = "UPDATE runs SET json = ? WHERE rowid = (SELECT max(rowid) FROM runs)"
        with self._saving(), self._database, self._checksums.updating("runs"):
            self._database.execute(query, [_with_version(conditions)])

    def runs(self) -> list[dict[str, Any]]:
        with self._reading("a run"):
            rows = self._database.execute("SELECT started, json FROM runs ORDER BY rowid")
            return [{"started": started, **json.loads(text)} for started, text in rows]

    def add_game(self, fixture: Fixture, record: GameRecord, rulings: int = 0) -> StoredGame:
        summary = encoding.encode_summary(StoredGame(0, fixture, record).summary)
        place = [fixture.match, fixture.number, fixture.first, fixture.second]
        values = [*place, rulings, summary, encoding.encode(record.to_json())]
        with self._saving(), self._database:
            game_id = self._insert("games", None, *values)
            for color in record.players:
                log = self.log(game_id, color)
                if color in record.logs:
                    log.write_text(record.logs[color], encoding="utf-8")
                    self._checksums.add_log(log)
                else:  # a game that was never committed may have left one
                    log.unlink(missing_ok=True)
        self._added = StoredGame(game_id, fixture, record, rulings)
        return self._added

    def _insert(self, table: str, *values: object) -> int:
        query = f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})"
        key = self._database.execute(query, values).lastrowid or 0
        self._checksums.add_row(table, key)
        self._raise_format()
        return key

    @property
    def has_begun(self) -> bool:
        return bool(self.runs() or self.last_id_given())

    def last_id_given(self) -> int:
        with self._reading():
            return int(
                self._database.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()[0]
            )

    def summaries(self, after: int = 0) -> list[GameSummary]:
        query = f"SELECT {_KEY}, summary FROM games WHERE id > ? ORDER BY id"
        with self._reading("the result of a game"):
            return [encoding.decode_summary(*row) for row in self._database.execute(query, [after])]

    def games(self, first: int = 0, last: int = 2**62) -> Iterator[StoredGame]:
        query = f"SELECT {_KEY}, record FROM games WHERE id BETWEEN ? AND ? ORDER BY id"
        with self._reading():
            for game_id, *key, rulings, text in self._database.execute(query, [first, last]):
                with self._reading(f"game {game_id}"):
                    record = encoding.decode_record(text)
                yield StoredGame(game_id, Fixture(*key), record, rulings)

    def game(self, game_id: int) -> StoredGame:
        if self._added and self._added.id == game_id:
            return self._added
        for game in self.games(game_id, game_id):
            return game
        raise InputError(f"{self.folder} has no game {game_id}.")

    @contextmanager
    def _reading(self, what: str = "it") -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            # A missing table and text that is not UTF-8 are "operational" too.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
            if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
                raise MachineError(f"Cannot open {self.folder / DATABASE}: {error}.") from error
            raise self._damaged(one_line(str(error))) from error
        except BAD_VALUE as error:
            cause = one_line(f"{type(error).__name__}: {error}")
            raise self._damaged(f"{what} cannot be read ({cause})") from error

    def _damaged(self, cause: str, advice: str = "Restore it from a copy.") -> InputError:
        return InputError(f"{self.folder / DATABASE} is damaged: {cause}. {advice}")

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise MachineError(f"Cannot write to {self.folder}: {error}.") from error


def _with_version(conditions: dict[str, Any]) -> str:
    return encoding.encode({"referee": __version__, **conditions})


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _snapshot(folder: Path, entry: Entry) -> Path:
    return folder / "snapshots" / entry.snapshot_name
