"""What a bot may read besides its own folder: the system's runtimes, less anything private."""

import os
import shutil
import site
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from referee.arena.hosts.base import Access
from referee.arena.hosts.linux.control import Readable
from referee.environment import rustup_home
from referee.files.names import OUR_FOLDERS
from referee.places import PACKAGE

_SYSTEM = (
    "usr bin sbin lib lib32 lib64 nix/store proc/sys dev/random dev/urandom",
    "sys/devices/system/cpu sys/fs/cgroup sys/kernel/mm",
    # Not all of /etc, where a referee run by root could read secrets.
    "etc/ld.so.* etc/alternatives etc/localtime etc/timezone etc/passwd etc/group etc/hosts",
    "etc/nsswitch.conf etc/os-release etc/mime.types etc/fonts etc/ssl/openssl.cnf",
    "etc/crypto-policies etc/java* etc/python* etc/perl etc/mono",
)
_RUNTIME_PARTS = "bin lib lib64 libexec include conf release pyvenv.cfg *-conda-*"
_RUSTUP_PARTS = (
    "toolchains settings.toml update-hashes downloads tmp"  # it makes any that it misses
)
_USUAL_RUNTIMES = ("java", "node", "cc", "rustup")
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")


@lru_cache(maxsize=16)
def readable_paths(program: str, access: Access) -> Readable:
    """`program` is the command's own, unless it is one of the bot's files."""
    hidden = set(map(Path, access.private))
    above_hidden = {parent for path in hidden for parent in path.parents}
    whole, listable = [], []
    programs = [program] if _is_installed(Path(program), hidden) else []
    roots = {root.resolve() for root in _roots(programs) if os.access(root, os.F_OK)}
    for game_code in map(Path, access.game_code):
        roots.add(game_code)
        listable.append(str(game_code.parent))  # an import lists the folder that it looks in
    pending = [*_outermost(roots), *map(Path, access.supplied)]
    while pending:
        path = pending.pop()
        if path in above_hidden:
            listable.append(str(path))
            pending += [
                child
                for child in path.iterdir()
                if not (child.is_symlink() or OUR_FOLDERS.fullmatch(child.name))
            ]
        elif path not in hidden:
            whole.append(str(path))
    return Readable(tuple(whole), tuple(listable))


def _is_installed(program: Path, hidden: set[Path]) -> bool:
    """A student can name any path, so only the instructor's PATH and environments count."""
    if shutil.which(program.name) == str(program):
        return True
    prefix = program.parent.resolve().parent
    is_environment = any(os.path.lexists(prefix / mark) for mark in _MARKS_OF_AN_ENVIRONMENT)
    return program.is_absolute() and is_environment and hidden.isdisjoint([prefix, *prefix.parents])


def _roots(programs: list[str]) -> Iterator[Path]:
    for pattern in " ".join(_SYSTEM).split():
        yield from Path("/").glob(pattern)
    yield PACKAGE
    yield from map(Path, site.getsitepackages())
    if site.ENABLE_USER_SITE:
        yield Path(site.getusersitepackages())
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    yield from (Path(folder) for folder in libraries if Path(folder).name.startswith("lib"))
    if rustup := rustup_home():
        yield from (rustup / part for part in _RUSTUP_PARTS.split())
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    for found in filter(None, map(shutil.which, [*programs, *_USUAL_RUNTIMES])):
        yield (real := Path(found).resolve())
        # A virtual environment's Python is a link, and needs the folders at both of its ends.
        is_in_environment = Path(found).parents[1].joinpath("pyvenv.cfg").exists()
        for path in (real, Path(found)) if is_in_environment else (real,):
            if path.parent.name == "bin":
                prefixes.add(path.parents[1])
    prefixes -= {Path.home(), Path.home() / ".local"} - {Path(sys.prefix), Path(sys.base_prefix)}
    yield from (
        path for prefix in prefixes for part in _RUNTIME_PARTS.split() for path in prefix.glob(part)
    )


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))
