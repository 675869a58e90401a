"""Keeps a link to every worker, and hands out pairs. All of it runs in one event loop."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from referee.arena.verdicts import full_stop
from referee.errors import InputError
from referee.execution.cluster.connection import Connection
from referee.execution.cluster.worker_checks import Machine, is_installed, why_unusable
from referee.execution.cluster.worker_link import KnownSnapshots, PairJob, WorkerLink, total_slots
from referee.execution.cluster.worker_session import SessionConfig
from referee.execution.executor import Event, Failed, Key, Lost, Played
from referee.execution.retries import TRIES
from referee.text import counted, one_line

PoolMessage = list[Event] | Machine | str | Exception  # a str is a note for the user

WAIT_FOR_A_MACHINE = 30.0  # for the one that played the first game of a pair
_SCHEDULER_SILENCE = 30
_ROLL_CALL = 0.5
_REST, _LONG_REST = 2, 20
_CALLS_A_SECOND = 100  # for progress, from all workers together


class Dispatcher:
    def __init__(
        self, connection: Connection, config: SessionConfig, report: Callable[[PoolMessage], None]
    ) -> None:
        self.capacity = 0
        self.waiting_for = ""
        self._connection = connection
        self._config = config
        self._report = report
        self._keepers: dict[str, asyncio.Task[None]] = {}
        self._links: dict[WorkerLink, asyncio.TaskGroup] = {}  # those that have been tried
        self._fit: list[WorkerLink] = []
        self._refusals: dict[str, str] = {}  # by address
        self._why_unusable: dict[WorkerLink, str] = {}
        self._known_snapshots: defaultdict[str, KnownSnapshots] = defaultdict(KnownSnapshots)
        self._found = set(filter(is_installed, config.needs.runtimes))
        self._queue: list[PairJob] = []
        self._have_failed: set[Key] = set()
        self._given_up: set[str] = set()  # programs that no machine has

    async def run(self) -> None:
        """Until it is cancelled, or the scheduler is lost."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                workers = await self._connection.workers(_SCHEDULER_SILENCE)
                for address in self._keepers.keys() - workers.keys():
                    self._keepers.pop(address).cancel()
                    self._refusals.pop(address, None)
                for address in workers.keys() - self._keepers.keys():
                    self._keepers[address] = tasks.create_task(
                        self._keep(address, workers[address])
                    )
                self._review()
                await asyncio.sleep(_ROLL_CALL)

    def submit(self, pair: PairJob) -> None:
        needs = self._config.needs.including(bot.program for bot in pair.jobs[0].spec.bots)
        if needs != self._config.needs:  # a ruling or an upload needs more: try every machine again
            self._config = replace(self._config, needs=needs)
            self._found |= set(filter(is_installed, needs.runtimes))
            self._links.clear()
            self._why_unusable.clear()  # or each would be reported as lost
            self._review()
        self._queue.append(pair)
        self._hand_out()

    async def _keep(self, address: str, threads: int) -> None:
        while True:
            link, rest = WorkerLink(self._connection, address, threads), _REST
            try:
                await self._serve(link, address)
            except* InputError as errors:
                self._report(errors.exceptions[0])
            except* Exception as errors:  # whatever a worker raises is raised here
                error = errors.exceptions[0]
                is_lost = isinstance(error, OSError | KeyError)  # KeyError: the scheduler forgot it
                if not (link.machine and is_lost):
                    rest = _LONG_REST if link.machine or not link.cores else _REST
                    reason = "it does not answer" if is_lost else one_line(str(error))
                    self._refuse(address, f"{link.name} is not used: {full_stop(reason)}")
            finally:
                self._drop(link)
                await link.close()
            await asyncio.sleep(rest)

    async def _serve(self, link: WorkerLink, address: str) -> None:
        await link.greet()
        config = self._config
        await link.open(config)
        async with asyncio.TaskGroup() as deliveries:
            while True:
                update = await link.update(min(max(len(self._keepers) / _CALLS_A_SECOND, 0.1), 2))
                if config is not self._config:
                    raise ConnectionResetError
                if update.machine:
                    link.machine, self._links[link] = update.machine, deliveries
                    self._found |= {name for name, runs in update.machine.runtimes.items() if runs}
                    self._refusals.pop(address, None)
                    self._review()
                if update.progress:
                    self._report([*update.progress])
                for outcome in update.ended:
                    self._finish(link, outcome)

    def _refuse(self, address: str, note: str) -> None:
        if self._refusals.get(address) != note:
            self._refusals[address] = note
            self._report(note)

    def _drop(self, link: WorkerLink) -> None:
        self._links.pop(link, None)
        self._known_snapshots.pop(link.name, None)
        if self._why_unusable.pop(link, None) == "":
            again = f" Playing {counted(len(link.pairs), 'pair')} again." if link.pairs else ""
            self._report(f"Lost a worker on {link.name}.{again}")
        self._review()
        for pair in link.pairs.values():
            self._report([Lost(job.key) for job in pair.jobs])

    def _finish(self, link: WorkerLink, outcome: list[Played] | Failed) -> None:
        if isinstance(outcome, Failed):
            key = outcome.key
            pair = next(p for p in link.pairs.values() if key in (j.key for j in p.jobs))
            self._have_failed.add(pair.key)
            self._known_snapshots.pop(link.name, None)  # its cache may have been emptied
            link.failures += 1
            if link.failures == TRIES:
                self._report(f"Games keep failing on {link.name}. {outcome.reason}")
            others = [Lost(job.key) for job in pair.jobs if job.key != key]
            self._report([*others, outcome._replace(reason=f"On {link.name}: {outcome.reason}")])
        else:
            pair, link.failures = link.pairs[outcome[0].key], 0
            self._report([*outcome])
        link.is_proven = not link.failures
        del link.pairs[pair.key]
        self._hand_out()

    def _review(self) -> None:
        for link in self._links:
            assert link.machine
            reason = why_unusable(link.machine, self._config.needs, self._found)
            if self._why_unusable.get(link) != reason:
                self._why_unusable[link] = reason
                self._report(f"{link.name} is not used: {reason}" if reason else link.machine)
        self._fit = [link for link in self._links if not self._why_unusable[link]]
        is_trying = len(self._keepers) > len(self._links) + len(self._refusals)
        if self._fit and (unseen := self._config.needs.runtimes - self._found - self._given_up):
            if is_trying:  # the next machine may have them
                self._fit = []
            else:
                self._given_up |= unseen
                names = one_line(", ".join(sorted(unseen)))
                self._report(f"No machine has {names}. A bot that needs that cannot start.")
        self.capacity = total_slots(_healthy(self._fit, TRIES))
        if self._fit:
            self.waiting_for = ""
        elif is_trying:
            self.waiting_for = "the workers to be tried"
        else:
            usable = "usable " if self._keepers else ""
            self.waiting_for = f"a {usable}worker to join {self._connection.address}"
        self._hand_out()

    def _hand_out(self) -> None:
        for pair in list(self._queue):
            if link := self._place_for(pair):
                self._queue.remove(pair)
                link.pairs[pair.key] = pair
                self._links[link].create_task(link.send(pair, self._known_snapshots[link.name]))
                if pair.machine not in (None, link.name):
                    self._report(
                        f"A pair between {pair.players} began on "
                        f"{pair.machine or 'this machine'}, and ends on {link.name}."
                    )

    def _place_for(self, pair: PairJob) -> WorkerLink | None:
        links = _healthy(self._fit, TRIES)
        if pair.key in self._have_failed:
            links = [link for link in links if link.is_proven] or _healthy(links, 1)
        if pair.machine:
            own = [link for link in links if link.name == pair.machine]
            if own or time.monotonic() - pair.since < WAIT_FOR_A_MACHINE:
                links = own
        machines: defaultdict[str, list[WorkerLink]] = defaultdict(list)
        for link in self._fit:
            machines[link.name].append(link)
        free = (
            link
            for link in links
            if len(link.pairs) < link.slots
            and sum(len(other.pairs) for other in machines[link.name])
            < total_slots(machines[link.name])
        )
        return min(free, key=lambda link: len(link.pairs) / link.slots, default=None)


def _healthy(links: list[WorkerLink], failures: int) -> list[WorkerLink]:
    """So that one sick machine does not use up a game's tries."""
    return [link for link in links if link.failures < failures] or links
