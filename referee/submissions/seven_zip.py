"""Reads a .7z archive. It is imported only for one, since py7zr is an extra, and slow to load."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from typing import IO

from py7zr import SevenZipFile
from py7zr.exceptions import PasswordRequired, UnsupportedCompressionMethodError
from py7zr.io import NullIO, Py7zIO, WriterFactory

from referee.submissions.submission import Damaged, Refused


class SevenZip(WriterFactory):
    """Its files are packed as one stream, so the first read expands them all, into one file."""

    def __init__(self, file: IO[bytes], name: str, stack: ExitStack) -> None:
        self._name = name
        with self._readable():
            self._archive = stack.enter_context(SevenZipFile(file))
            if self._archive.needs_password():
                raise PasswordRequired
            self.files = self._archive.list()
        self._spool = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._starts: dict[PurePosixPath, int] = {}
        self._is_expanded = False

    def create(self, filename: str) -> Py7zIO:
        self._starts[PurePosixPath(filename)] = self._spool.tell()
        return _Appender(self._spool)

    def read(self, filename: str, size: int) -> bytes:
        with self._readable():
            if not self._is_expanded:
                self._spool.seek(0)
                self._archive.reset()
                self._archive.extractall(factory=self)
                self._is_expanded = True
            self._spool.seek(self._starts[PurePosixPath(filename)])
        return self._spool.read(size)

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except PasswordRequired:
            raise Refused(f"{self._name} is locked with a password") from None
        except UnsupportedCompressionMethodError:
            reason = "is packed by a method that cannot be read. Pack it again as a zip"
            raise Refused(f"{self._name} {reason}") from None
        except Exception:  # py7zr and each of its decompressors fail in their own ways
            raise Damaged(self._name) from None


class _Appender(NullIO):
    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool

    def write(self, data: bytes | bytearray) -> int:
        return self._spool.write(data)
