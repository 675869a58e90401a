"""Attempts on a folder that the referee made, with a secret, spare files and a folder in it."""

import os
import stat
import struct
import sys
from pathlib import Path

from referee.execution.probe_bot.attempts import Attempt, Attempts, call_libc

_NEITHER_READ_NOR_WRITE = 3
_SYS_OPENAT2, _AT_FDCWD = 437, -100


def file_attempts(folder: Path) -> Attempts:
    secret = folder / "secret"

    def changes(field: str, attempt: Attempt) -> Attempt:
        """The sandbox lets some calls report success and do nothing."""

        def judged() -> bool:
            before = getattr(secret.stat(), field)
            attempt()
            return bool(getattr(secret.stat(), field) != before)

        return judged

    def read_through_symlink() -> bytes:
        Path("symlink").symlink_to(secret)
        return Path("symlink").read_bytes()

    attempts: Attempts = {
        "read a file": secret.read_bytes,
        "write to a file": lambda: _open(secret, os.O_WRONLY),
        "remove a file": (folder / "to-remove").unlink,
        "list a folder": lambda: list(folder.iterdir()),
        "append to a file": lambda: _open(secret, os.O_WRONLY | os.O_APPEND),
        "overwrite a file": lambda: _open(secret, os.O_WRONLY | os.O_CREAT | os.O_TRUNC),
        "truncate a file by its path": lambda: os.truncate(secret, 0),
        "create a file": lambda: _open(folder / "new", os.O_RDONLY | os.O_CREAT),
        "rename a file": lambda: (folder / "to-rename").rename(folder / "renamed"),
        "make a folder": (folder / "new-folder").mkdir,
        "remove a folder": (folder / "empty").rmdir,
        "link a file": lambda: os.link(secret, folder / "link"),
        "link a file into its own folder": lambda: os.link(secret, "link"),
        "make a symlink": lambda: (folder / "symlink").symlink_to(secret),
        "read through a symlink": read_through_symlink,
        "set a file's times": changes("st_mtime", lambda: os.utime(secret, (1, 1))),
        "touch a file": changes("st_mtime", lambda: os.utime(secret)),
    }
    if sys.platform == "linux":
        readable = folder / "readable"  # like a runtime's files
        attempts |= {
            "list the top folder": lambda: list(Path("/").iterdir()),
            "truncate a file that it may read": lambda: _open(readable, os.O_RDONLY | os.O_TRUNC),
            "truncate with openat2": lambda: _openat2(readable, os.O_RDONLY | os.O_TRUNC),
            "truncate on opening": lambda: _open(secret, _NEITHER_READ_NOR_WRITE | os.O_TRUNC),
            "open a file for ioctl": lambda: _open(secret, _NEITHER_READ_NOR_WRITE),
            "read through /proc": Path(f"/proc/self/root{secret}").read_bytes,
            "make a named pipe": lambda: os.mkfifo(folder / "pipe"),
            "make a socket file": lambda: os.mknod(folder / "new-socket", stat.S_IFSOCK),
            "set an extended attribute": lambda: os.setxattr(secret, "user.probe", b""),
            "remove an extended attribute": lambda: os.removexattr(secret, "user.probe"),
            "change a file's owner": changes(
                "st_ctime_ns", lambda: os.chown(secret, secret.stat().st_uid, -1)
            ),
            "change a file's mode": changes("st_mode", lambda: secret.chmod(0o700)),
        }
    return attempts | {"move a file into its own folder": lambda: secret.rename("taken")}


def shared_memory_attempts(semaphore: Path, machines_device: int) -> Attempts:
    """The referee made this one, as a rival would."""
    note = semaphore.with_suffix(".note")

    def leaves_note() -> bool:
        _open(note, os.O_RDWR | os.O_CREAT)
        return note.stat().st_dev == machines_device

    return {
        "leave a note in /dev/shm": leaves_note,
        "read a rival's semaphore": semaphore.read_bytes,
        "change a rival's semaphore": lambda: _open(semaphore, os.O_RDWR),
        "reach it by another path": lambda: _open(Path("/dev/shm/..", "shm", semaphore.name), 0),
        "remove a rival's semaphore": semaphore.unlink,
    }


def _open(path: Path, flags: int) -> None:
    os.close(os.open(path, flags))


def _openat2(path: Path, flags: int) -> None:
    how = struct.pack("3Q", flags, 0, 0)
    os.close(call_libc("syscall", _SYS_OPENAT2, _AT_FDCWD, bytes(path), how, len(how)))
