"""Changes the folder of an import so that it can be killed at any moment.

1. Nothing in `bots/` changes until the ledger says, under `pending`, what each folder will be.
2. Folders are only renamed, so each is whole, old or new. An old one waits in the scratch folder.
3. `settle` sees which of the pending changes happened. Every import begins and ends with it.
"""

import hashlib
import os
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from referee.errors import InputError
from referee.files.writing import make_private, set_aside, write_whole
from referee.submissions.importing.ledger import Ledger, Written
from referee.submissions.repairing import is_litter

BOTS, ASIDE = "bots", "aside"
LEDGER, _LOCK, _SCRATCH = ".import.json", ".import.lock", ".importing"


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder, self.scratch = folder, folder / _SCRATCH
        self.ledger = _read_ledger(folder / LEDGER)
        self._moves: list[tuple[Path, Path]] = []

    def put(self, name: str, staged: Path, record: Written) -> None:
        """Like the two below, it takes effect in `commit`."""
        if os.path.lexists(target := self.folder / BOTS / name):
            self._moves.append((target, self._displaced(name)))
        self._moves.append((staged, target))
        self.ledger.pending[name] = record

    def put_aside(self, name: str, folder: Path) -> None:
        self._moves.append((folder, self.folder / ASIDE / name))

    def withdraw(self, name: str) -> None:
        self.put_aside(name, self.folder / BOTS / name)
        record = self.ledger.entries[name]
        self.ledger.pending[name] = record.model_copy(update={"is_withdrawn": True})

    def commit(self) -> None:
        self._save()
        try:
            (self.folder / BOTS).mkdir(exist_ok=True)
            for source, target in self._moves:
                target.parent.mkdir(exist_ok=True)
                if target.exists():
                    set_aside(target)
                source.rename(target)
        finally:
            self.settle()

    def settle(self) -> None:
        if not self.ledger.pending:
            return
        for name, record in self.ledger.pending.items():
            target = self.folder / BOTS / name
            if not os.path.lexists(target) and self._displaced(name).exists():
                self._displaced(name).rename(target)
            if digest_at(target) == (None if record.is_withdrawn else record.digest):
                self.ledger.entries[name] = record
        self.ledger.pending = {}
        self._save()

    def _displaced(self, name: str) -> Path:
        return self.scratch / "old" / name

    def _save(self) -> None:
        write_whole(self.folder / LEDGER, self.ledger.model_dump_json(indent=1))


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    """An import that fails before it writes an entry leaves no folder behind."""
    is_new = not folder.exists()
    if not (is_new or (folder / LEDGER).exists() or all(map(is_litter, os.listdir(folder)))):  # noqa: PTH208
        raise InputError(
            f"{folder} has other files in it. Give --into a new or empty folder, or one that "
            "import made."
        )
    make_private(folder)
    try:
        lock = FileLock(folder / _LOCK, timeout=0).acquire()
    except Timeout:
        raise InputError(f"Another import is writing to {folder}. Wait until it ends.") from None
    try:
        with lock:
            workspace = Workspace(folder)
            workspace.settle()
            shutil.rmtree(workspace.scratch, ignore_errors=True)
            try:
                yield workspace
            finally:
                if not workspace.ledger.pending:  # or the next import needs what is there
                    shutil.rmtree(workspace.scratch, ignore_errors=True)
    finally:
        if is_new and not (folder / LEDGER).exists():
            with suppress(OSError):
                (folder / _LOCK).unlink(missing_ok=True)
                folder.rmdir()


def _read_ledger(path: Path) -> Ledger:
    try:
        return Ledger.model_validate_json(path.read_bytes()) if path.exists() else Ledger()
    except ValidationError:
        raise InputError(
            f"{path} is damaged, so your repairs cannot be told from the students' files. "
            "Import into a new folder."
        ) from None


def digest_at(folder: Path) -> str | None:
    """Of everything that an instructor might change, hidden files too. None if it is not there."""
    if not os.path.lexists(folder):
        return None
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if not path.is_dir() and not {"__pycache__", ".DS_Store"} & set(path.parts):
            data = path.read_bytes() if path.is_file() else b""
            name = unicodedata.normalize("NFC", path.relative_to(folder).as_posix())
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
    return digest.hexdigest()
