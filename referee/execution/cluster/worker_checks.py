"""What a tournament needs of a machine, what a machine was found to offer, and what follows."""

import platform
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from referee.arena import CourseEnvironment, Limits, Program
from referee.entries.game_files import add_to_library
from referee.entries.languages import LANGUAGES, TOOLS
from referee.errors import InputError, MachineError
from referee.executables import find_program
from referee.execution.course_packages import prepare_environment
from referee.execution.executor import Executor
from referee.execution.protections.gaps import Gap, find_gaps, held_despite, missing, try_tools
from referee.execution.protections.unguarded import unguarded_among
from referee.execution.try_game import try_game
from referee.games import DEFAULT_GAME
from referee.text import one_line

_RUNTIMES = {tool.name for tool in TOOLS}


@dataclass(frozen=True)
class Needs:
    limits: Limits
    runtimes: frozenset[str] = frozenset()
    tcp: bool = False
    game: str = DEFAULT_GAME
    game_files: dict[str, bytes] = field(default_factory=dict)
    environment: CourseEnvironment | None = None
    trust: bool = False  # so a machine need not confine bots

    def including(self, programs: Iterable[Program]) -> "Needs":
        runtimes, tcp = set(self.runtimes), self.tcp
        for program in programs:
            tcp |= program.transport == "tcp"
            if program.source:
                runtimes |= {tool.name for tool in LANGUAGES["python"].tools}
            for name in (*program.build[:1], *program.command[:1]):
                if Path(name).name == name or name.startswith("/"):  # not one of the bot's files
                    runtimes.add(name)
        return replace(self, runtimes=frozenset(runtimes), tcp=tcp)


@dataclass(frozen=True)
class Machine:
    name: str
    system: str
    protections: dict[str, bool]
    runtimes: dict[str, bool | None]  # None if it is not installed
    gaps: dict[str, Gap] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)


def try_this_machine(name: str, pool: Executor, needs: Needs) -> Machine:
    try:
        if needs.game_files:
            add_to_library(needs.game_files)
        try_game(pool, needs.game, needs.limits)
        packages = prepare_environment(needs.environment, lambda note: None)
    except InputError as error:
        raise MachineError(str(error)) from None
    gaps = find_gaps(pool, needs.limits, needs.tcp)
    tools = try_tools(pool, replace(needs.limits, memory_mb=Limits.memory_mb))
    runtimes = {tool.name: runs for tool, runs in tools.items()}
    runtimes |= {other: is_installed(other) or None for other in needs.runtimes - _RUNTIMES}
    system = f"{platform.system()} {platform.release()}"
    return Machine(name, system, held_despite(gaps), runtimes, gaps, packages)


def is_installed(program: str) -> bool:
    return bool(find_program(program, Path()))


def why_unusable(machine: Machine, needs: Needs, found_elsewhere: Collection[str]) -> str:
    """Why it must get no game, or nothing. A program that no machine has is its bot's mistake."""
    lacking = missing(machine.protections, needs.limits)
    if lacking and needs.limits.sandbox == "required":
        return f'the rules say sandbox = "required", and these do not hold: {", ".join(lacking)}.'
    if (
        (unguarded := unguarded_among(lacking))
        and needs.limits.sandbox != "off"
        and not needs.trust
    ):
        return (
            f"its sandbox does not guard the {' or the '.join(unguarded)}, so a bot could take "
            "over the cluster. Run there: referee doctor"
        )
    for name in sorted(needs.runtimes):
        runs = machine.runtimes[name]
        if runs is False:
            return f"{name} is installed, but fails in a bot. Run there: referee doctor"
        if runs is None and (name in _RUNTIMES or name in found_elsewhere):
            return f"it has no {one_line(name, 40)}, which an entry needs."
    return ""
