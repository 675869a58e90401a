"""Sets up where the games are played: this machine, or a cluster."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.arena.hosts import usable_cores
from referee.arena.spec import Limits
from referee.cli.status import CHECK_FAILED
from referee.entries.display_names import Names
from referee.entries.entry import Entry
from referee.entries.tools import require_tools, unknown_programs
from referee.errors import InputError, require_extra
from referee.execution.compiling import compile_now, to_compile
from referee.execution.executor import Executor
from referee.execution.pool import LocalPool
from referee.execution.protections.gaps import Gap, find_gaps, held_despite, missing
from referee.tournament.contest import Contest
from referee.tournament.on_cluster import begin_on_cluster
from referee.tournament.results.store import Store
from referee.tournament.resume import open_for_run
from referee.tournament.settings import FRIENDLY, Plan
from referee.views.terminal.alert import print_alert
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.machine import arrival, warning

if TYPE_CHECKING:
    from referee.execution.cluster.fitness import Machine
    from referee.execution.cluster.pool import ClusterPool

Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
]


class Notes:
    """Holds asides back while the live screen is up, which they would tear."""

    def __init__(self) -> None:
        self._held: list[str] | None = None
        self._has_alerted = False

    def tell(self, note: str) -> None:
        if self._held is None:
            tell(note)
        else:
            self._held.append(note)

    def alert(self, contest: Contest) -> None:
        """Once, however many machines join. The live screen has an alert of its own."""
        if self._held is None and not self._has_alerted:
            self._has_alerted = print_alert(contest, console_for(errors=True))

    @contextmanager
    def held_back(self) -> Iterator[None]:
        held: list[str] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
            for note in held:
                tell(note)


notes = Notes()


def try_machine(
    pool: Executor, limits: Limits, entries: Sequence[Entry], for_practice: bool
) -> dict[str, Gap]:
    """Practice goes ahead on any machine, even under rules that require the sandbox."""
    require_tools(entries)
    for note in unknown_programs(entries):
        tell(note)
    gaps = find_gaps(pool, limits, any(entry.program.transport == "tcp" for entry in entries))
    if lacking := missing(held_despite(gaps), limits):
        tell(warning(lacking))
        if limits.sandbox == "required" and not for_practice:
            tell('Nothing was played, because the rules say sandbox = "required".')
            raise typer.Exit(CHECK_FAILED)
    compile_built_ins(pool, entries, limits)
    return gaps


def compile_built_ins(pool: Executor, entries: Sequence[Entry], limits: Limits) -> None:
    console = console_for(errors=True)
    for entry in to_compile(entries):
        tell(f"Compiling {entry.source.name} for this machine. That takes half a minute, once.")
        with console.status("Compiling") if console.is_interactive else nullcontext():
            compile_now(entry, pool, limits)


@contextmanager
def prepared(
    folder: Path,
    plan: Plan | None,
    fresh: bool,
    jobs: int | None,
    names: Names = Names.OWN,
    cluster: str | None = None,
) -> Iterator[tuple[Contest, Executor]]:
    """The machine or the address is tried first, so that a refusal leaves the folder as it was."""
    for note in plan.notes if plan else ():
        tell(note)
    if plan:
        settings, entries = plan.settings, plan.entries
    else:
        with Store(folder) as stored:
            settings, entries = stored.settings, tuple(stored.every_bot())
    if cluster is not None:
        if any(entry.program.guest for entry in entries):
            raise InputError("A game with human or attach needs this keyboard. Drop --cluster.")
        with _open(cluster, jobs) as workers, open_for_run(folder, plan, fresh, tell) as store:
            contest = Contest(store, names)
            if not contest.format.finished:
                begin_on_cluster(contest, workers, partial(_welcome, contest))
            yield contest, workers
        return
    with LocalPool(jobs or len(usable_cores())) as pool:
        gaps = try_machine(pool, settings.limits, entries, settings.format == FRIENDLY)
        with open_for_run(folder, plan, fresh, tell) as store:
            contest = Contest(store, names)
            if not contest.format.finished:
                system = f"{platform.system()} {platform.release()}"
                found = {"protections": held_despite(gaps), "gaps": gaps}
                store.add_run({"system": system, "jobs": pool.capacity, **found})
                print_alert(contest, console_for(errors=True))
            yield contest, pool


def _welcome(contest: Contest, machine: "Machine") -> None:
    notes.tell(arrival(machine, contest.settings.limits))
    notes.alert(contest)


def games_at_a_time(jobs: int | None, cluster: str | None) -> int:
    if cluster is None:
        return jobs or len(usable_cores())
    with _open(cluster, jobs) as workers:
        cores = workers.count_cores()
    if not cores:
        tell("The cluster has no usable worker yet. To plan for N cores, give --jobs N.")
    return cores or jobs or 1


def _open(address: str, jobs: int | None) -> "ClusterPool":
    require_extra("cluster", "distributed", "--cluster")
    from referee.execution.cluster.pool import ClusterPool

    return ClusterPool(address, jobs, notes.tell)
