"""The one folder that a bot may write in. It holds a copy of the bot, and lasts for one game."""

import errno
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

from referee.errors import MachineError

MAX_FILES = 10_000
_LONGEST_PATH = 1200  # so that what a build makes can be copied anywhere
_LEAST_FREE_BYTES = 16 << 20
_LEAST_FREE_FILES = 100
_REPLACED_JUST_NOW = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP)
_COMPLAINT = re.compile(r"(?i)no space left|ENOSPC|disk is full|not enough space on the disk")


class Scratch:
    def __init__(self, workspace: Path, snapshot: Path) -> None:
        self._folder = tempfile.TemporaryDirectory(
            prefix="", dir=workspace, ignore_cleanup_errors=True
        )
        self.root = Path(self._folder.name)
        self.bot = self.root / "bot"
        try:
            self._own_size = copy_files(snapshot, self.bot)
        except OSError:
            self.remove()
            raise

    def add_game(self, folder: Path, without: Path | None) -> Path:
        """For the SDK to load. The game's built-in bots are left out, as they may be solutions."""
        (copy := self.root / ".game" / folder.name).parent.mkdir()
        self._own_size += copy_files(folder, copy, without)
        return copy

    def contents(self) -> tuple[int, int]:
        """Its files, and the bytes added to it. A folder that cannot be listed has too many."""
        total, files, folders = -self._own_size, 0, [str(self.root)]
        while folders:
            try:
                with os.scandir(folders.pop()) as listing:
                    for item in listing:
                        files += 1
                        if files > MAX_FILES or len(os.fsencode(item.path)) > _LONGEST_PATH:
                            return MAX_FILES + 1, total
                        if item.is_dir(follow_symlinks=False):
                            folders.append(item.path)
                        else:
                            total += _size(item)
            except PermissionError:
                return MAX_FILES + 1, total
            except OSError as error:
                if error.errno not in _REPLACED_JUST_NOW:
                    raise
        return files, total

    def check_disk(self, allowed_mb: int, output: str) -> None:
        """A bot that fails may have failed for lack of the space that it was promised.

        What it wrote may be gone by now, so the disk need not be quite full.
        """
        disk = self.root.parent
        free = shutil.disk_usage(disk).free
        was_promised_more = free + self.contents()[1] < allowed_mb << 20
        seems_full = free < _LEAST_FREE_BYTES or _COMPLAINT.search(output)
        if (was_promised_more and seems_full) or _lacks_inodes(disk):
            raise MachineError(
                f"The disk that holds {disk.parent} is full: it has {free >> 20:,} MB free, and a "
                f"bot may write {allowed_mb:,} MB. Make room, or set TMPDIR to another disk."
            )

    def remove(self) -> None:
        try:
            self._folder.cleanup()
        except RecursionError:  # folders nested too deep for shutil
            subprocess.run(["rm", "-rf", self.root], check=False, capture_output=True)


def copy_files(source: Path, target: Path, without: Path | None = None) -> int:
    """Copy plain files and folders, and return their size.

    All become executable, since zips and confined builds lose that flag.
    """
    total = 0
    pending = [(str(source), str(target))]
    while pending:
        old, new = pending.pop()
        Path(new).mkdir()
        with os.scandir(old) as listing:
            for item in listing:
                copy = Path(new, item.name)
                if item.is_dir(follow_symlinks=False):
                    pending += [(item.path, str(copy))] * (Path(item.path) != without)
                elif item.is_file(follow_symlinks=False):
                    shutil.copyfile(item.path, copy)
                    copy.chmod(0o755)
                    total += _size(item)
    return total


def _lacks_inodes(folder: Path) -> bool:
    if sys.platform == "win32":
        return False
    status = os.statvfs(folder)
    return status.f_favail < _LEAST_FREE_FILES < status.f_files  # some disks count none


def _size(item: os.DirEntry[str]) -> int:
    try:
        status = item.stat(follow_symlinks=False)
    except FileNotFoundError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
