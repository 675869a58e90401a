"""The referee's end of its dealings with one worker."""

import asyncio
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from referee.errors import InputError, MachineError
from referee.formats.base import Fixture
from referee.tournament.cluster import agent
from referee.tournament.cluster.connection import Connection
from referee.tournament.cluster.fitness import Machine
from referee.tournament.cluster.station import News, Terms
from referee.tournament.executor import Job
from referee.tournament.snapshots import content, digest_of, list_files

SILENCE = 10.0  # seconds, after which a worker counts as lost
_TIME_TO_GREET = 30  # its first import of the referee may come over a slow network
_TIME_TO_SEND = 600
_TIME_TO_LEAVE = 1


class Unusable(Exception):
    """The message completes "It is not used: ..."."""


@dataclass
class Pair:
    """Both games of a pair, or the one that is left to play."""

    jobs: list[Job]
    machine: str | None  # where its other game was played, if it was
    since: float = field(default_factory=time.monotonic)

    @property
    def key(self) -> Fixture:
        return self.jobs[0].fixture


@dataclass
class Stock:
    """The snapshots that one machine is known to have."""

    digests: set[str] = field(default_factory=set)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Link:
    def __init__(self, connection: Connection, address: str, threads: int) -> None:
        self.name = address  # its machine's, once that is known
        self.cores: list[int] = []
        self.machine: Machine | None = None
        self.pairs: dict[Fixture, Pair] = {}
        self.failures = 0  # in a row
        self.is_proven = False  # its latest pair was played to the end
        self._connection = connection
        self._address = address
        self._threads = threads
        self._ticket = secrets.token_hex(8)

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

    async def open(self, terms: Terms) -> None:
        try:
            await self._call(SILENCE, agent.open_station, terms, self.slots)
        except MachineError as error:
            raise Unusable(error) from None

    async def close(self) -> None:
        with suppress(Exception):  # its lease will run out
            await self._call(_TIME_TO_LEAVE, agent.close_station)

    async def news(self, patience: float) -> News:
        news: News = await self._call(SILENCE + patience, agent.news, patience)
        if news.breakdown:
            raise Unusable(news.breakdown)
        skew = time.time() - news.sent_at
        news.scenes = [
            replace(scene, thinking_since=scene.thinking_since and scene.thinking_since + skew)
            for scene in news.scenes
        ]
        return news

    async def send(self, pair: Pair, stock: Stock) -> None:
        for bot in pair.jobs[0].spec.bots:
            digest = await asyncio.to_thread(_digest, bot.snapshot)
            if digest not in stock.digests:
                async with stock.lock:
                    await self._supply(digest, bot.snapshot)
                    stock.digests.add(digest)
        await self._call(SILENCE, agent.play, [_by_hash(job) for job in pair.jobs])

    async def _supply(self, digest: str, snapshot: Path) -> None:
        if not await self._call(_TIME_TO_SEND, agent.has_snapshot, digest):
            files = {name: content(file) for name, file in list_files(snapshot).items()}
            await self._call(_TIME_TO_SEND, agent.add_snapshot, digest, files)

    async def _call(self, timeout: float, function: Any, *arguments: object) -> Any:
        call = self._connection.call
        return await call(self._address, timeout, function, self._ticket, *arguments)


def games_at_a_time(links: list[Link]) -> int:
    """Workers on one machine share its cores."""
    machines: dict[str, list[Link]] = {}
    for link in links:
        machines.setdefault(link.name, []).append(link)
    return sum(
        min(sum(link.slots for link in own), len({core for link in own for core in link.cores}))
        for own in machines.values()
    )


@cache
def _digest(snapshot: Path) -> str:
    """A snapshot's name ends with the start of its hash."""
    with suppress(InputError):
        digest = digest_of(list_files(snapshot))
        if digest.startswith(snapshot.name.rpartition("-")[2]):
            return digest
    raise InputError(f"The snapshot {snapshot} has been changed or removed. Put it back.")


def _by_hash(job: Job) -> Job:
    first, second = (replace(bot, snapshot=Path(_digest(bot.snapshot))) for bot in job.spec.bots)
    return job._replace(spec=replace(job.spec, bots=(first, second), builds=Path(), private=()))
