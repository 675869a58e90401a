"""The functions that the referee calls inside a Dask worker. None holds up its event loop."""

import asyncio
import hashlib
import logging
import sys
from functools import cache
from pathlib import Path
from typing import Any

from referee.arena.hosts import usable_cores
from referee.entries import Files
from referee.errors import MachineError
from referee.execution.cluster.cache import MachineCache
from referee.execution.cluster.worker_session import SessionConfig, WorkerSession, WorkerUpdate
from referee.execution.executor import Job
from referee.places import BUILT_IN_BOTS, PACKAGE, cache_folder
from referee.version import __version__

_session: WorkerSession | None = None


@cache
def edition() -> str:
    """Two checkouts may differ under one version number, so the code itself is compared."""
    code = hashlib.sha256()
    for name in sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py")):
        if not name.startswith("bots/"):  # only a wheel has them here, and they travel anyway
            code.update((PACKAGE / name).read_text(encoding="utf-8").encode())
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"referee {__version__} ({code.hexdigest()[:8]}) on Python {python}"


async def greet() -> str:
    """Every release must answer with plain text."""
    logging.getLogger("distributed.worker").addFilter(_is_worth_logging)
    return await asyncio.to_thread(edition)


async def describe() -> tuple[str, list[int]]:
    return (await asyncio.to_thread(MachineCache)).machine, usable_cores()


async def open_session(
    session_id: str, config: SessionConfig, cores: int, dask_worker: Any
) -> None:
    """A run that was killed gives way at once to its own resumption."""
    global _session
    if _session and _session.is_open and _session.config.owner != config.owner:
        raise MachineError(f"it is playing {_session.config.owner}.")
    if _session:
        _session.close()
    _session = WorkerSession(session_id, config, cores, private_on_worker(dask_worker.security))


async def close_session(session_id: str) -> None:
    if _session and _session.session_id == session_id:
        _session.close()


async def has_snapshot(session_id: str, digest: str) -> bool:
    return await asyncio.to_thread(_held_by(session_id).cache.has, digest)


async def add_snapshot(session_id: str, digest: str, files: Files) -> None:
    await asyncio.to_thread(_held_by(session_id).cache.add, digest, files)


async def play(session_id: str, jobs: list[Job]) -> None:
    _held_by(session_id).play(jobs)


async def update(session_id: str, patience: float) -> WorkerUpdate:
    return await asyncio.to_thread(_held_by(session_id).update, patience)


def private_on_worker(security: Any) -> tuple[str, ...]:
    """Hidden even if they lie in a folder that bots may read, such as the virtual environment."""
    import dask.config

    roles = ("worker", "client", "scheduler")
    keys = [getattr(security, f"tls_{role}_{part}") for role in roles for part in ("key", "cert")]
    files = [key for key in keys if key and "\n" not in key]  # the rest are held in memory
    paths = {cache_folder(), BUILT_IN_BOTS, *map(Path, [*files, *dask.config.paths])}
    return tuple(sorted(str(path.resolve()) for path in paths))


def _held_by(session_id: str) -> WorkerSession:
    if not (_session and _session.session_id == session_id and _session.is_open):
        raise ConnectionError("it heard nothing from the referee for too long")
    return _session


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Dask would write a line for every call, ten times a second."""
    return not str(record.msg).startswith("Run out-of-band function")
