"""The results folder: one SQLite file of what was decided, beside snapshots and logs."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from referee.arena.record import Ending, GameRecord
from referee.arena.spec import Limits, Program
from referee.errors import InputError, MachineError
from referee.formats import TOURNAMENT_FORMATS
from referee.formats.base import Fixture, GameResult
from referee.text import one_line, quoted
from referee.tournament.checksums import LOGS, TABLES, Checksums, Finding, Item
from referee.tournament.folders import DATABASE
from referee.tournament.programs import take_snapshot
from referee.tournament.rulings import Field, Ruling
from referee.tournament.settings import FRIENDLY, GRADING, Author, Entry, Plan, Rung, Settings

FORMAT_VERSION = 1

_SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE settings (json TEXT NOT NULL);
CREATE TABLE entries (position INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE runs (started TEXT NOT NULL, json TEXT NOT NULL);
CREATE TABLE rulings (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match TEXT NOT NULL,
    number INTEGER NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    rulings INTEGER NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
"""
_ADD_RULING = "INSERT INTO rulings VALUES (NULL, ?)"
_KEY = "id, match, number, first, second, rulings"
# What a stored value of the wrong kind raises, in the code that uses it.
BAD_VALUE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


class GameSummary(NamedTuple):
    """A game without its moves, which is quick to load."""

    id: int
    result: GameResult
    ending: Ending
    at_fault: tuple[bool, bool]
    has_moved: tuple[bool, bool]
    rulings: int = 0  # how many had been made when it began
    reason: str = ""


@dataclass(frozen=True)
class StoredGame:
    id: int
    fixture: Fixture
    record: GameRecord
    rulings: int = 0

    @property
    def summary(self) -> GameSummary:
        record = self.record
        first, second = record.players
        score = record.score or {first: 0, second: 0}
        result = GameResult(
            self.fixture,
            (record.points[first], record.points[second]),
            (score[first], score[second]),
            (record.failed_unmoved(first), record.failed_unmoved(second)),
        )
        at_fault = (record.at_fault(first), record.at_fault(second))
        has_moved = (record.has_moved(first), record.has_moved(second))
        return GameSummary(
            self.id, result, record.ending, at_fault, has_moved, self.rulings, record.reason
        )


class Store:
    def __init__(self, folder: Path, writing: bool = False) -> None:
        self.folder = folder
        self._writing = writing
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
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{self.folder} has results of format {version}, and this referee reads format "
                    f"{FORMAT_VERSION}. Upgrade the referee to open it."
                )
            if version < 1:
                raise self._damaged("it has no format version")
            for table in TABLES:
                self._database.execute(f"SELECT * FROM {table} LIMIT 0")
        if self.settings.format not in (*TOURNAMENT_FORMATS, FRIENDLY, GRADING):
            raise self._damaged(
                f"there is no tournament format {self.settings.format!r}",
                "If a later release wrote it, upgrade the referee.",
            )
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
        with self.undisturbed():
            if not self._checksums.exist():
                self._checksums.begin_late()

    @staticmethod
    def create(folder: Path, plan: Plan, rulings: Sequence[Ruling] = ()) -> None:
        """The database appears last and all at once, so a folder that has one is whole."""
        draft = folder / f"{DATABASE}.draft"
        try:
            for entry in plan.entries:
                take_snapshot(entry, _snapshot(folder, entry))
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as database, database:
                database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
                database.execute("INSERT INTO settings VALUES (?)", [_dump(asdict(plan.settings))])
                rows = [(n, _dump(asdict(entry))) for n, entry in enumerate(plan.entries)]
                database.executemany("INSERT INTO entries VALUES (?, ?)", rows)
                database.executemany(_ADD_RULING, [[_dump(asdict(ruling))] for ruling in rulings])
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

    def findings(self) -> dict[Item, Finding]:
        """The rows and logs that are not known to be as they were written."""
        with self._reading():
            return self._checksums.compare()

    @cached_property
    def settings(self) -> Settings:
        with self._reading("the settings"):
            ((text,),) = self._database.execute("SELECT json FROM settings")
            data = json.loads(text)
            data |= {"limits": Limits(**data["limits"])}
            ladder = tuple(Rung(*rung) for rung in data.pop("ladder"))
            return Settings(**_with_tuples(data), ladder=ladder)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.entries_by_position().values())

    def entries_by_position(self) -> dict[int, Entry]:
        with self._reading("an entry"):
            rows = self._database.execute("SELECT position, json FROM entries ORDER BY position")
            return {position: _entry(json.loads(text)) for position, text in rows}

    def amend(self, settings: Settings, entries: Sequence[Entry]) -> None:
        """For a change that alters no game."""
        with self._saving(), self._database, self._checksums.updating("settings", "entries"):
            self._database.execute("UPDATE settings SET json = ?", [_dump(asdict(settings))])
            rows = [(_dump(asdict(entry)), n) for n, entry in enumerate(entries)]
            self._database.executemany("UPDATE entries SET json = ? WHERE position = ?", rows)
        self.settings, self.entries = settings, tuple(entries)

    def rulings(self, after: int = 0) -> list[Ruling]:
        query = "SELECT json FROM rulings ORDER BY number LIMIT -1 OFFSET ?"
        with self._reading("a ruling"):
            return [_ruling(json.loads(text)) for (text,) in self._database.execute(query, [after])]

    def add_ruling(self, ruling: Ruling) -> None:
        with self._saving(), self._database:
            self._insert("rulings", None, _dump(asdict(ruling)))

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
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

    def field(self) -> Field:
        """The entries, as the rulings so far leave them."""
        return Field(self.entries, self.rulings())

    def add_run(self, conditions: dict[str, Any]) -> None:
        with self._saving(), self._database:
            self._insert("runs", now(), _dump(conditions))

    def amend_run(self, conditions: dict[str, Any]) -> None:
        """The latest one, as machines join it."""
        query = "UPDATE runs SET json = ? WHERE rowid = (SELECT max(rowid) FROM runs)"
        with self._saving(), self._database, self._checksums.updating("runs"):
            self._database.execute(query, [_dump(conditions)])

    def runs(self) -> list[dict[str, Any]]:
        with self._reading("a run"):
            rows = self._database.execute("SELECT started, json FROM runs ORDER BY rowid")
            return [{"started": started, **json.loads(text)} for started, text in rows]

    def add_game(self, fixture: Fixture, record: GameRecord, rulings: int = 0) -> StoredGame:
        _, result, *verdict, _, reason = StoredGame(0, fixture, record).summary
        verdict += [reason] if reason else []
        values = [*fixture, rulings, _dump([*result[1:], *verdict]), _dump(record.to_json())]
        with self._saving(), self._database:
            game_id = self._insert("games", None, *values)
            for color in record.players:
                log = self.log(game_id, color)
                if color in record.logs:
                    log.write_text(record.logs[color], encoding="utf-8")
                    self._checksums.add_log(log)
                else:  # a game that was never committed may have left one
                    log.unlink(missing_ok=True)
        return StoredGame(game_id, fixture, record, rulings)

    def _insert(self, table: str, *values: object) -> int:
        query = f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})"
        key = self._database.execute(query, values).lastrowid or 0
        self._checksums.add_row(table, key)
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
            return [_summary(*row) for row in self._database.execute(query, [after])]

    def games(self, first: int = 0, last: int = 2**62) -> Iterator[StoredGame]:
        query = f"SELECT {_KEY}, record FROM games WHERE id BETWEEN ? AND ? ORDER BY id"
        with self._reading():
            for game_id, *key, rulings, text in self._database.execute(query, [first, last]):
                with self._reading(f"game {game_id}"):
                    record = GameRecord.from_json(json.loads(text))
                yield StoredGame(game_id, Fixture(*key), record, rulings)

    def game(self, game_id: int) -> StoredGame:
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


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _snapshot(folder: Path, entry: Entry) -> Path:
    return folder / "snapshots" / entry.snapshot_name


def _dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=str)


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return {key: frozen(value) for key, value in fields.items()}


def _entry(data: dict[str, Any]) -> Entry:
    data["program"] = Program(**_with_tuples(data["program"]))
    data["authors"] = tuple(Author(**author) for author in data["authors"])
    data["source"] = Path(data["source"])
    return Entry(**data)


def _ruling(data: dict[str, Any]) -> Ruling:
    replacement = data.pop("replacement")
    return Ruling(**_with_tuples(data), replacement=replacement and _entry(replacement))


def _summary(
    game_id: int, match: str, number: int, first: str, second: str, rulings: int, text: str
) -> GameSummary:
    points, score, failed, ending, at_fault, has_moved, reason = _verdict(text)
    result = GameResult(Fixture(match, number, first, second), points, score, failed)
    return GameSummary(game_id, result, ending, at_fault, has_moved, rulings, reason)


@lru_cache(maxsize=4096)
def _verdict(text: str) -> tuple[Any, ...]:
    """Thousands of games have only a few hundred different ones."""
    points, score, failed, ending, at_fault, has_moved, *reason = json.loads(text)
    sides = (tuple(at_fault), tuple(has_moved))
    return (*map(tuple, (points, score, failed)), Ending(ending), *sides, "".join(reason))
