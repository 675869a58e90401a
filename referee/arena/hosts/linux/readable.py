"""What a bot may read besides its own folder: the system's runtimes, less anything private."""

import os
import shutil
import site
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from referee.arena.hosts.linux.control import Readable
from referee.environment import PACKAGE

_SYSTEM = (
    "usr bin sbin lib lib32 lib64 nix/store proc dev/random dev/urandom",
    "sys/devices/system/cpu sys/fs/cgroup sys/kernel/mm",
    # Not all of /etc, where a referee run by root could read secrets.
    "etc/ld.so.* etc/alternatives etc/localtime etc/timezone etc/passwd etc/group etc/hosts",
    "etc/nsswitch.conf etc/os-release etc/mime.types etc/fonts etc/ssl/openssl.cnf",
    "etc/crypto-policies etc/java* etc/python* etc/perl etc/mono",
)
_RUNTIME_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg")
_USUAL_RUNTIMES = ("java", "node", "cc")


@lru_cache(maxsize=16)
def readable_paths(program: str, private: tuple[str, ...], game_code: Path | None) -> Readable:
    """`program` is the command's own, if it was found on PATH."""
    hidden = set(map(Path, private))
    above_hidden = {parent for path in hidden for parent in path.parents}
    whole, listable = [], []
    roots = {root.resolve() for root in _roots(program) if os.access(root, os.F_OK)}
    if game_code:
        roots.add(game_code)
        listable.append(str(game_code.parent))  # an import lists the folder that it looks in
    pending = _outermost(roots)
    while pending:
        path = pending.pop()
        if path in above_hidden:
            listable.append(str(path))
            pending += [child for child in path.iterdir() if not child.is_symlink()]
        elif path not in hidden:
            whole.append(str(path))
    return Readable(tuple(whole), tuple(listable))


def _roots(program: str) -> Iterator[Path]:
    for pattern in " ".join(_SYSTEM).split():
        yield from Path("/").glob(pattern)
    yield PACKAGE
    yield from map(Path, site.getsitepackages())
    if site.ENABLE_USER_SITE:
        yield Path(site.getusersitepackages())
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    yield from (Path(folder) for folder in libraries if Path(folder).name.startswith("lib"))
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    for found in filter(None, map(shutil.which, filter(None, [program, *_USUAL_RUNTIMES]))):
        yield (real := Path(found).resolve())
        if real.parent.name == "bin" and real.parents[1] not in (
            Path.home(),
            Path.home() / ".local",
        ):
            prefixes.add(real.parents[1])
    yield from (prefix / part for prefix in prefixes for part in _RUNTIME_PARTS)


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))
