"""A contest on a cluster, where both games of a pair are played on one machine."""

import hashlib
import socket
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from referee.entries.game_files import files_of
from referee.errors import require_extra
from referee.execution import Executor, Job
from referee.execution.cluster.worker_checks import Machine, Needs
from referee.execution.cluster.worker_session import SessionConfig
from referee.execution.executor import PairExecutor
from referee.formats import Fixture
from referee.reporter import Reporter
from referee.tournament.contest import Contest
from referee.tournament.results.store import Store

if TYPE_CHECKING:
    from referee.execution.cluster.pool import ClusterPool


def open_cluster(address: str, jobs: int | None, reporter: Reporter) -> "ClusterPool":
    require_extra("cluster", "distributed", "--cluster")
    from referee.execution.cluster.pool import ClusterPool

    return ClusterPool(address, jobs, reporter.tell)


def begin_on_cluster(
    contest: Contest,
    workers: "ClusterPool",
    welcome: Callable[[Machine], None],
    trust: bool = False,
) -> None:
    store = contest.store
    store.add_run(workers.conditions())
    owner = f"{socket.gethostname()}:{store.folder.resolve()}"
    tournament = hashlib.sha256(ascii((owner, store.runs()[0]["started"])).encode()).hexdigest()
    settings = store.settings
    needs = Needs(
        settings.limits,
        game=settings.game,
        game_files=files_of(settings.game),
        environment=settings.environment,
        trust=trust,
    )
    needs = needs.including(entry.program for entry in contest.current.playing())
    workers.begin(SessionConfig(owner, tournament[:16], needs), store.amend_run, welcome)


def in_turns(executor: Executor, fixtures: Iterable[Fixture]) -> Iterator[list[Fixture]]:
    """The games that share one of its places: a pair on a cluster, or else one."""
    key = attrgetter("pair") if isinstance(executor, PairExecutor) else None
    return (list(turn) for _, turn in groupby(fixtures, key))


def submit_turn(executor: Executor, contest: Contest, jobs: list[Job]) -> None:
    if isinstance(executor, PairExecutor):
        partner = contest.game_ids.get(jobs[0].key.partner)
        executor.submit_pair(jobs, contest.store.game(partner).record.machine if partner else None)
    else:
        executor.submit(*jobs)


def split_pairs(store: Store) -> int:
    if not any("machines" in run for run in store.runs()):
        return 0
    halves: dict[tuple[str, int, frozenset[str]], dict[int, str]] = {}
    for game in store.games():  # a game that a ruling had played again takes the old one's place
        match, number, *entries = game.fixture
        pair = halves.setdefault((match, number // 2, frozenset(entries)), {})
        pair[number] = game.record.machine
    return sum(len(set(pair.values())) > 1 for pair in halves.values())
