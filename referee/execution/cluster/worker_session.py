"""One run's share of one worker: a thread that plays pairs in a pool of processes."""

import queue
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

from referee.errors import MachineError
from referee.execution.cluster.cache import MachineCache
from referee.execution.cluster.worker_checks import Machine, Needs, try_this_machine
from referee.execution.executor import Failed, Job, Key, Played
from referee.execution.pool import LocalPool
from referee.execution.progress import GameProgress

LEASE = 15.0  # seconds without a word from the referee, after which its games are stopped
_BEAT = 0.02


@dataclass(frozen=True)
class SessionConfig:
    owner: str  # the results folder, and the machine that holds it
    tournament: str  # builds are shared within it
    needs: Needs


@dataclass
class WorkerUpdate:
    machine: Machine | None = None  # once it has been tried
    breakdown: str = ""
    progress: list[GameProgress[Key]] = field(default_factory=list)
    ended: list[list[Played] | Failed] = field(default_factory=list)  # whole pairs only
    sent_at: float = 0  # by this machine's time.time()


@dataclass
class _Pair:
    jobs: list[Job]
    played: list[Played] = field(default_factory=list)


class WorkerSession:
    def __init__(
        self, session_id: str, config: SessionConfig, cores: int, private: tuple[str, ...]
    ) -> None:
        self.session_id = session_id
        self.config = config
        self.cache = MachineCache()
        self._cores = cores
        self._private = private
        self._inbox: queue.SimpleQueue[list[Job]] = queue.SimpleQueue()
        self._pairs: dict[Key, _Pair] = {}  # by the game that is on
        self._update = WorkerUpdate()
        self._has_update = threading.Condition()
        self._expires = time.monotonic() + LEASE
        self._is_closed = False
        threading.Thread(target=self._serve, daemon=True).start()

    @property
    def is_open(self) -> bool:
        self._is_closed |= time.monotonic() > self._expires
        return not self._is_closed

    def close(self) -> None:
        self._is_closed = True

    def play(self, jobs: list[Job]) -> None:
        self._inbox.put([self._localised(job) for job in jobs])

    def update(self, patience: float) -> WorkerUpdate:
        self._expires = time.monotonic() + LEASE
        with self._has_update:
            self._has_update.wait_for(lambda: self._update.ended, patience)
            update, self._update = self._update, WorkerUpdate()
        return replace(update, sent_at=time.time())

    def _localised(self, job: Job) -> Job:
        first, second = (
            replace(bot, snapshot=self.cache.snapshot(bot.digest)) for bot in job.spec.bots
        )
        builds = self.cache.builds(self.config.tournament)
        private = (*self._private, *job.spec.private)  # a lab may share its disks
        spec = replace(job.spec, bots=(first, second), builds=builds, private=private)
        return job._replace(spec=spec)

    def _serve(self) -> None:
        try:
            with LocalPool(self._cores) as pool:
                machine = try_this_machine(self.cache.machine, pool, self.config.needs)
                with self._has_update:
                    self._update.machine = machine
                while self.is_open:
                    self._beat(pool)
        except Exception as error:  # or the referee would wait for these games for ever
            with self._has_update:
                is_known = isinstance(error, MachineError | OSError)
                self._update.breakdown = str(error) if is_known else repr(error)

    def _beat(self, pool: LocalPool) -> None:
        with suppress(queue.Empty):
            while True:
                self._go_on(pool, _Pair(self._inbox.get(block=not self._pairs, timeout=0.2)))
        events = pool.events(_BEAT if self._pairs else 0)
        with self._has_update:
            self._update.progress = [event for event in events if isinstance(event, GameProgress)]
            for event in events:
                if isinstance(event, Failed):
                    del self._pairs[event.key]
                    self._report(event)
                elif isinstance(event, Played):
                    pair = self._pairs.pop(event.key)
                    record = replace(event.record, machine=self.cache.machine)
                    pair.played.append(Played(event.key, record))
                    self._go_on(pool, pair)

    def _go_on(self, pool: LocalPool, pair: _Pair) -> None:
        if len(pair.played) == len(pair.jobs):
            self._report(pair.played)
        else:
            job = pair.jobs[len(pair.played)]
            self._pairs[job.key] = pair
            pool.submit(job)

    def _report(self, outcome: list[Played] | Failed) -> None:
        self._update.ended.append(outcome)
        self._has_update.notify()
