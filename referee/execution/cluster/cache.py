"""What a machine keeps between games and runs: its name, snapshots by hash, and builds."""

import secrets
import shutil
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from referee.entries import Files, digest_of, list_files, write_snapshot
from referee.errors import InputError, MachineError
from referee.places import cache_folder


class MachineCache:
    """Workers that share one count as one machine."""

    def __init__(self) -> None:
        host = socket.gethostname()
        self._folder = cache_folder().resolve() / "cluster" / host  # a lab may share its homes
        name = self._folder / "name"
        with self._writing():
            if not name.exists():
                name.write_text(f"{host.partition('.')[0]}-{secrets.token_hex(2)}", "utf-8")
            self.machine = name.read_text("utf-8")

    def snapshot(self, digest: str) -> Path:
        return self._folder / "snapshots" / digest

    def builds(self, tournament: str) -> Path:
        return self._folder / "builds" / tournament

    def has(self, digest: str) -> bool:
        return _holds(self.snapshot(digest), digest)

    def add(self, digest: str, files: Files) -> None:
        draft = self._folder / "draft"
        with self._writing():
            if self.has(digest):  # another worker was sent it too, and may be using it
                return
            write_snapshot(files, draft)
            if not _holds(draft, digest):
                raise MachineError("a snapshot did not match its hash when it arrived.")
            shutil.rmtree(self.snapshot(digest), ignore_errors=True)
            draft.rename(self.snapshot(digest))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            for folder in (self._folder, self._folder / "builds", self._folder / "snapshots"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / "lock"):
                yield
        except OSError as error:
            raise MachineError(f"it cannot write in {self._folder}: {error.strerror}.") from None


def _holds(folder: Path, digest: str) -> bool:
    with suppress(InputError, OSError):
        return digest_of(list_files(folder)) == digest
    return False
