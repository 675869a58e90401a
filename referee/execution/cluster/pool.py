"""The executor for a cluster. Its event loop has a thread, so a slow screen loses no worker."""

import asyncio
import queue
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import AsyncExitStack, suppress
from dataclasses import asdict, replace
from typing import Any, Self, TypeVar

from referee.errors import MachineError
from referee.execution.cluster.connection import connect
from referee.execution.cluster.dispatcher import Dispatcher, PoolMessage
from referee.execution.cluster.worker_checks import Machine
from referee.execution.cluster.worker_link import (
    SILENCE,
    PairJob,
    Unusable,
    WorkerLink,
    total_slots,
)
from referee.execution.cluster.worker_session import SessionConfig
from referee.execution.executor import Event, Job
from referee.execution.protections.gaps import PROTECTIONS
from referee.text import one_line

T = TypeVar("T")


class ClusterPool:
    """Its callbacks are called in the thread that asks for events."""

    def __init__(self, address: str, most_jobs: int | None, tell: Callable[[str], None]) -> None:
        self.capacity = 0
        self._address = address
        self._most_jobs = most_jobs
        self._tell = tell
        self._loop = asyncio.new_event_loop()
        self._cleanup = AsyncExitStack()
        self._reports: queue.SimpleQueue[PoolMessage] = queue.SimpleQueue()
        self._dispatcher: Dispatcher | None = None
        self._machines: dict[str, Machine] = {}
        self._awaited = ""
        self._peak = 0

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        connecting = self._cleanup.enter_async_context(connect(self._address))
        self._connection = self._start(connecting).result()
        if self._connection.is_exposed:
            self._tell(
                "This cluster has no TLS, so anyone who can reach it can run code on its "
                "machines and on this one. See docs/cluster.md."
            )
        return self

    def __exit__(self, *_: object) -> None:
        self._start(self._cleanup.aclose()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def count_cores(self) -> int:
        """Of the workers that have this referee. Nothing is tried on them."""
        links = self._start(self._greet_all()).result()
        while not self._reports.empty():
            self._tell(str(self._reports.get()))
        return self._capped(total_slots(links))

    def begin(
        self,
        config: SessionConfig,
        record: Callable[[dict[str, Any]], None],
        welcome: Callable[[Machine], None],
    ) -> None:
        """Start to try the workers. `record` gets the conditions each time that they change."""
        self._save_conditions, self._welcome = record, welcome
        self._dispatcher = Dispatcher(self._connection, config, self._reports.put)
        self._start(self._launch(self._dispatcher)).result()

    def submit(self, job: Job) -> None:
        self.submit_pair([job], None)

    def submit_pair(self, jobs: list[Job], machine: str | None) -> None:
        assert self._dispatcher
        self._loop.call_soon_threadsafe(self._dispatcher.submit, PairJob(jobs, machine))

    def events(self, timeout: float) -> list[Event]:
        assert self._dispatcher
        # Read first, so that a machine is recorded and warned of before it gets a game.
        self.capacity = self._capped(self._dispatcher.capacity)
        awaited = self._dispatcher.waiting_for
        events: list[Event] = []
        with suppress(queue.Empty):
            reports = [self._reports.get(timeout=timeout)]
            reports += [self._reports.get() for _ in range(self._reports.qsize())]
            for report in reports:
                if isinstance(report, list):
                    events += report
                elif isinstance(report, str):
                    self._tell(report)
                elif isinstance(report, Machine):
                    self._record(report)
                elif events:
                    self._reports.put(report)  # once the games that came before it are saved
                else:
                    raise report
        if self.capacity > self._peak:
            self._peak = self.capacity
            self._save_conditions(self.conditions())
        if awaited not in ("", self._awaited):
            self._tell(f"Waiting for {awaited}.")
        self._awaited = awaited
        return events

    def _record(self, machine: Machine) -> None:
        known = self._machines.get(machine.name)
        if known:  # a protection counts only if it held for each of the machine's workers
            held = {n: holds and known.protections[n] for n, holds in machine.protections.items()}
            machine = replace(machine, protections=held, gaps=known.gaps | machine.gaps)
        if machine != known:
            self._machines[machine.name] = machine
            self._save_conditions(self.conditions())
            self._welcome(machine)

    def conditions(self) -> dict[str, Any]:
        machines = self._machines.values()
        return {
            "system": "cluster",
            "jobs": self._peak,
            "protections": {
                name: all(machine.protections[name] for machine in machines)
                for name in (PROTECTIONS if machines else ())
            },
            "machines": [asdict(machine) for machine in machines],
        }

    def _capped(self, cores: int) -> int:
        return min(cores, self._most_jobs or cores)

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _launch(self, dispatcher: Dispatcher) -> None:
        async def dispatch() -> None:
            try:
                await dispatcher.run()
            except* MachineError as errors:
                self._reports.put(errors.exceptions[0])
            except* Exception as errors:
                self._reports.put(MachineError(f"A bug in the referee: {errors.exceptions[0]!r}."))

        task = asyncio.create_task(dispatch())
        self._cleanup.push_async_callback(asyncio.wait, [task])
        self._cleanup.callback(task.cancel)

    async def _greet_all(self) -> list[WorkerLink]:
        async def greet(link: WorkerLink) -> None:
            try:
                await asyncio.wait_for(link.greet(), SILENCE)
            except Exception as error:  # whatever a worker raises is raised here
                reason = (
                    one_line(str(error)) if isinstance(error, Unusable) else "it does not answer."
                )
                self._reports.put(f"{link.name} is not used: {reason}")

        workers = await self._connection.workers(SILENCE)
        links = [WorkerLink(self._connection, *worker) for worker in workers.items()]
        await asyncio.gather(*map(greet, links))
        return links
