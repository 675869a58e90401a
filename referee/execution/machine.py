"""Tries this machine: before a run's first game, and for `referee doctor`."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.arena.hosts import usable_cores
from referee.arena.spec import Limits
from referee.entries.entry import Entry
from referee.entries.toolchains import require_tools, unknown_programs
from referee.errors import SandboxRequired
from referee.execution.compile_built_ins import compile_built_ins
from referee.execution.executor import Executor
from referee.execution.pool import LocalPool
from referee.execution.protections.gaps import (
    Gap,
    find_gaps,
    held_despite,
    missing,
    protection_names,
    try_tools,
)
from referee.reporter import Reporter


class MachineReport(NamedTuple):
    gaps: dict[str, Gap]
    runtimes: dict[str, bool | None]  # None if it is not installed
    cores: int

    @property
    def is_sound(self) -> bool:
        return not self.gaps and False not in self.runtimes.values()


def examine_machine() -> MachineReport:
    with LocalPool(1) as pool:
        gaps, tools = find_gaps(pool, Limits(), tcp=True), try_tools(pool, Limits())
    return MachineReport(gaps, {tool.title: tools[tool] for tool in tools}, len(usable_cores()))


def try_machine(
    pool: Executor, limits: Limits, entries: Sequence[Entry], reporter: Reporter, for_practice: bool
) -> dict[str, Gap]:
    """Practice goes ahead on any machine, even under rules that require the sandbox."""
    require_tools(entries)
    for note in unknown_programs(entries):
        reporter.tell(note)
    gaps = find_gaps(pool, limits, any(entry.program.transport == "tcp" for entry in entries))
    if lacking := missing(held_despite(gaps), limits):
        if limits.sandbox == "required" and not for_practice:
            refusal = 'Nothing was played, because the rules say sandbox = "required".'
            raise SandboxRequired(f"{_warning(lacking)}\n{refusal}")
        reporter.tell(_warning(lacking))
    compile_built_ins(pool, entries, limits, reporter)
    return gaps


def _warning(lacking: list[str]) -> str:
    if {"fair_clock", "files"} <= set(lacking):
        return "Practice only: this machine has the wall clock and no sandbox. See: referee doctor"
    return f"Protections that do not hold here: {protection_names(lacking)}. See: referee doctor"
