"""The referee's end of its dealings with one worker."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from referee.entries import content, digest_of, list_files
from referee.errors import InputError, MachineError
from referee.execution.cluster import agent
from referee.execution.cluster.connection import Connection
from referee.execution.cluster.worker_checks import Machine
from referee.execution.cluster.worker_session import SessionConfig, WorkerUpdate
from referee.execution.executor import Job, Key

SILENCE = 10.0  # seconds, after which a worker counts as lost
_TIME_TO_GREET = 30  # its first import of the referee may come over a slow network
_TIME_TO_SEND = 600
_TIME_TO_LEAVE = 1


class Unusable(Exception):
    """The message completes "It is not used: ..."."""


@dataclass
class PairJob:
    """Both games of a pair, or the one that is left to play."""

    jobs: list[Job]
    machine: str | None  # where its other game was played, if it was
    since: float = field(default_factory=time.monotonic)

    @property
    def key(self) -> Key:
        return self.jobs[0].key

    @property
    def players(self) -> str:
        return " and ".join(bot.id for bot in self.jobs[0].spec.bots)


@dataclass
class KnownSnapshots:
    """The snapshots that one machine is known to have."""

    digests: set[str] = field(default_factory=set)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class WorkerLink:
    def __init__(self, connection: Connection, address: str, threads: int) -> None:
        self.name = address  # its machine's, once that is known
        self.cores: list[int] = []
        self.machine: Machine | None = None
        self.pairs: dict[Key, PairJob] = {}
        self.failures = 0  # in a row
        self.is_proven = False  # its latest pair was played to the end
        self._connection = connection
        self._address = address
        self._threads = threads
        self._session_id = secrets.token_hex(8)

    @property
    def slots(self) -> int:
        return min(self._threads, len(self.cores))

    async def greet(self) -> None:
        try:
            edition = await self._connection.call(self._address, _TIME_TO_GREET, agent.greet)
        except (OSError, KeyError):
            raise
        except Exception as error:  # Dask passes on only the text of a failed import
            is_absent = "No module named 'referee'" in str(error)
            edition = "no referee" if is_absent else f"a referee that cannot join ({error})"
        if edition != agent.edition():
            raise Unusable(f"it has {edition}, and needs {agent.edition()}.")
        self.name, self.cores = await self._connection.call(self._address, SILENCE, agent.describe)

    async def open(self, config: SessionConfig) -> None:
        try:
            await self._call(SILENCE, agent.open_session, config, self.slots)
        except MachineError as error:
            raise Unusable(error) from None

    async def close(self) -> None:
        with suppress(Exception):  # its lease will run out
            await self._call(_TIME_TO_LEAVE, agent.close_session)

    async def update(self, patience: float) -> WorkerUpdate:
        update: WorkerUpdate = await self._call(SILENCE + patience, agent.update, patience)
        if update.breakdown:
            raise Unusable(update.breakdown)
        skew = time.time() - update.sent_at
        update.progress = [
            replace(
                progress, thinking_since=progress.thinking_since and progress.thinking_since + skew
            )
            for progress in update.progress
        ]
        return update

    async def send(self, pair: PairJob, known: KnownSnapshots) -> None:
        for bot in (bot for bot in pair.jobs[0].spec.bots if not bot.program.guest):
            await asyncio.to_thread(_require_intact, bot.snapshot, bot.digest)
            if bot.digest not in known.digests:
                async with known.lock:
                    await self._supply(bot.digest, bot.snapshot)
                    known.digests.add(bot.digest)
        await self._call(SILENCE, agent.play, pair.jobs)

    async def _supply(self, digest: str, snapshot: Path) -> None:
        if not await self._call(_TIME_TO_SEND, agent.has_snapshot, digest):
            files = {name: content(file) for name, file in list_files(snapshot).items()}
            await self._call(_TIME_TO_SEND, agent.add_snapshot, digest, files)

    async def _call(self, timeout: float, function: Any, *arguments: object) -> Any:
        call = self._connection.call
        return await call(self._address, timeout, function, self._session_id, *arguments)


def total_slots(links: list[WorkerLink]) -> int:
    """Workers on one machine share its cores."""
    machines: dict[str, list[WorkerLink]] = {}
    for link in links:
        machines.setdefault(link.name, []).append(link)
    return sum(
        min(sum(link.slots for link in own), len({core for link in own for core in link.cores}))
        for own in machines.values()
    )


@cache
def _require_intact(snapshot: Path, digest: str) -> None:
    with suppress(InputError):
        if digest_of(list_files(snapshot)) == digest:
            return
    raise InputError(f"The snapshot {snapshot} has been changed or removed. Put it back.")
