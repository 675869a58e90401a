"""The functions that the referee calls inside a Dask worker. None holds up its event loop."""

import asyncio
import hashlib
import logging
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from referee.arena.hosts import usable_cores
from referee.arena.hosts.environment import BUILT_IN_BOTS, PACKAGE, cache_folder
from referee.errors import MachineError
from referee.tournament.cluster.cache import Cache
from referee.tournament.cluster.station import News, Station, Terms
from referee.tournament.executor import Job
from referee.tournament.snapshots import Files

_station: Station | None = None


@cache
def edition() -> str:
    """Two checkouts may differ under one version number, so the code itself is compared."""
    code = hashlib.sha256()
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")):
        if not name.startswith("bots/"):  # only a wheel has them here, and they travel anyway
            code.update((PACKAGE / name).read_text(encoding="utf-8").encode())
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"referee {version('referee')} ({code.hexdigest()[:8]}) on Python {python}"


async def greet() -> str:
    """Every release must keep this name, and answer with plain text."""
    logging.getLogger("distributed.worker").addFilter(_is_worth_logging)
    return await asyncio.to_thread(edition)


async def describe() -> tuple[str, list[int]]:
    return (await asyncio.to_thread(Cache)).machine, usable_cores()


async def open_station(ticket: str, terms: Terms, cores: int, dask_worker: Any) -> None:
    """A run that was killed gives way at once to its own resumption."""
    global _station
    if _station and _station.is_open and _station.terms.owner != terms.owner:
        raise MachineError(f"it is playing {_station.terms.owner}.")
    if _station:
        _station.close()
    _station = Station(ticket, terms, cores, private_paths(dask_worker.security))


async def close_station(ticket: str) -> None:
    if _station and _station.ticket == ticket:
        _station.close()


async def has_snapshot(ticket: str, digest: str) -> bool:
    return await asyncio.to_thread(_held_by(ticket).cache.has, digest)


async def add_snapshot(ticket: str, digest: str, files: Files) -> None:
    await asyncio.to_thread(_held_by(ticket).cache.add, digest, files)


async def play(ticket: str, jobs: list[Job]) -> None:
    _held_by(ticket).play(jobs)


async def news(ticket: str, patience: float) -> News:
    return await asyncio.to_thread(_held_by(ticket).news, patience)


def private_paths(security: Any) -> tuple[str, ...]:
    """Hidden even if they lie in a folder that bots may read, such as the virtual environment."""
    import dask.config

    roles = ("worker", "client", "scheduler")
    keys = [getattr(security, f"tls_{role}_{part}") for role in roles for part in ("key", "cert")]
    files = [key for key in keys if key and "\n" not in key]  # the rest are held in memory
    paths = {cache_folder(), BUILT_IN_BOTS, *map(Path, [*files, *dask.config.paths])}
    return tuple(sorted(str(path.resolve()) for path in paths))


def _held_by(ticket: str) -> Station:
    if not (_station and _station.ticket == ticket and _station.is_open):
        raise ConnectionError("it heard nothing from the referee for too long")
    return _station


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Dask would write a line for every call, ten times a second."""
    return not str(record.msg).startswith("Run out-of-band function")
