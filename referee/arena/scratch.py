"""The one folder that a bot may write in. It holds a copy of the bot, and lasts for one game."""

import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

from referee.errors import MachineError

MAX_FILES = 10_000
_LONGEST_PATH = 1200  # so that what a build makes can be copied anywhere
_LEAST_FREE_BYTES = 1 << 20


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

    def size(self) -> int | None:
        """The bytes added to it; None if it has too many files, or unlistable folders."""
        total, files, folders = -self._own_size, 0, [str(self.root)]
        while folders:
            try:
                with os.scandir(folders.pop()) as listing:
                    for item in listing:
                        files += 1
                        if files > MAX_FILES or len(os.fsencode(item.path)) > _LONGEST_PATH:
                            return None
                        if item.is_dir(follow_symlinks=False):
                            folders.append(item.path)
                        else:
                            total += _size(item)
            except (FileNotFoundError, NotADirectoryError):
                continue  # the bot removed it just now
            except OSError:
                return None
        return total

    def check_disk(self) -> None:
        """A bot that fails on a full disk may have failed because of it."""
        if shutil.disk_usage(self.root.parent).free < _LEAST_FREE_BYTES:
            raise MachineError(f"The disk that holds {self.root.parent.parent} is full.")

    def remove(self) -> None:
        try:
            self._folder.cleanup()
        except RecursionError:  # folders nested too deep for shutil
            subprocess.run(["rm", "-rf", self.root], check=False, capture_output=True)


def copy_files(source: Path, target: Path) -> int:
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
                    pending.append((item.path, str(copy)))
                elif item.is_file(follow_symlinks=False):
                    shutil.copyfile(item.path, copy)
                    copy.chmod(0o755)
                    total += _size(item)
    return total


def _size(item: os.DirEntry[str]) -> int:
    try:
        status = item.stat(follow_symlinks=False)
    except FileNotFoundError:
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0
