"""Under root, each bot is a user of its own.

Root is exempt from the limit on processes, and owns the system's files. But Python, the course's
packages or the temporary folder may well be in root's home, which is closed to other users. With
Landlock, the bot keeps root's power to pass file permissions, and Landlock decides what it can
reach. Without Landlock it keeps nothing, so a way must be opened to what it needs.
"""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from referee.arena.hosts.linux import kernel
from referee.errors import MachineError

_FIRST_BOT_UID = 0x7000_0000


def own_user() -> int:
    return _FIRST_BOT_UID + os.getpid()


def become_own_user(passes_permissions: bool = True) -> None:
    user = own_user()
    kernel.prctl(kernel.PR_SET_SECUREBITS, kernel.SECBIT_NOROOT | kernel.SECBIT_NO_SETUID_FIXUP)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
    kernel.drop_capabilities(keep=kernel.CAP_DAC_OVERRIDE if passes_permissions else None)
    kernel.prctl(kernel.PR_SET_DUMPABLE, 1)  # or its own files in /proc would stay root's


def give_to_own_user(scratch: str) -> None:
    user = own_user()
    for path in (Path(scratch), *Path(scratch).rglob("*")):
        os.chown(path, user, user, follow_symlinks=False)
    Path(scratch).parent.chmod(0o711)


def open_ways_to(paths: Iterable[str], has_own_mounts: bool) -> None:
    """Each closed folder above them is covered by one that holds nothing else."""
    barred = {path: folder for path in map(Path, paths) if (folder := _closed_above(path))}
    if barred and not has_own_mounts:
        path, folder = next(iter(barred.items()))
        raise MachineError(
            f"without Landlock a bot is an ordinary user, and so cannot reach {path}. "
            f"Let it pass, with: chmod o+x {folder}"
        )
    handles = {path: os.open(path, os.O_PATH) for path in sorted(barred)}
    for folder in set(barred.values()):
        kernel.mount(b"tmpfs", bytes(folder), kernel.MS_NOSUID | kernel.MS_NODEV, b"mode=755")
    mask = os.umask(0o022)
    for path, handle in handles.items():
        original = Path(f"/proc/self/fd/{handle}")
        (path if original.is_dir() else path.parent).mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch()
        kernel.mount(bytes(original), bytes(path), kernel.MS_BIND | kernel.MS_REC)
        os.close(handle)
    os.umask(mask)


def _closed_above(path: Path) -> Path | None:
    folders = reversed(path.parents) if path.exists() else ()
    return next((folder for folder in folders if not folder.stat().st_mode & stat.S_IXOTH), None)
