"""Finds out which protections hold, by playing a game with a bot that tries to get past each."""

import json
import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict

from referee.arena import BotSpec, CourseEnvironment, Ending, GameRecord, GameSpec, Limits, Program
from referee.arena.hosts.abi_cap import check_caps
from referee.arena.hosts.disabling import disabled
from referee.entries.languages import TOOLS
from referee.entries.languages.base import Tool
from referee.errors import MachineError
from referee.execution.executor import Executor
from referee.execution.protections.causes import Diagnosis
from referee.execution.protections.probe_targets import probe_targets
from referee.execution.trials import play_all
from referee.games import DEFAULT_GAME
from referee.places import PACKAGE

_PROBE = BotSpec("probe", "The test bot", PACKAGE / "execution" / "probe_bot", Program("probe.py"))
_PROBE_MEMORY_MB = 96
_ALL_THREE = ("landlock", "seccomp", "broker")


class Protection(NamedTuple):
    promise: str
    features: tuple[str, ...] = ()  # what it rests on


class Gap(TypedDict):
    """A protection that does not hold. It is stored and printed as it is."""

    cause: str
    remedy: str
    breaches: list[str]  # what the probe could do


PROTECTIONS = {
    "fair_clock": Protection("A bot is not charged for the machine's load", ("schedstat",)),
    "freezing": Protection("The bot not on move is frozen, children and all", ("seccomp",)),
    "one_core": Protection("A bot cannot use a second core", ("seccomp",)),
    "memory": Protection("A bot is stopped when it passes its memory limit"),
    "files": Protection("A bot cannot read or change others' files", ("landlock", "seccomp")),
    "environment": Protection("A bot cannot read others' variables or command lines", _ALL_THREE),
    "network": Protection("A bot has no network", ("seccomp", "broker")),
    "signals": Protection("A bot cannot signal its rival or the referee", ("seccomp", "broker")),
    "sockets": Protection("A bot cannot reach other programs' local sockets", _ALL_THREE),
    "isolation": Protection("A bot shares no /dev/shm with another", _ALL_THREE),
    "quota": Protection("A bot cannot use up your quota of processes", ("namespaces", "own_user")),
}


def find_gaps(executor: Executor, limits: Limits, tcp: bool = False) -> dict[str, Gap]:
    """For games under these limits. With `tcp`, also for a bot that asks for that transport."""
    check_caps(disabled())
    with probe_targets() as targets:
        tight = replace(limits, memory_mb=_PROBE_MEMORY_MB)
        record, breaches = _probe(executor, tight, targets | {"too_much_mb": _PROBE_MEMORY_MB})
        if tcp and not breaches["network"]:  # such a bot may open more kinds of socket
            breaches |= _probe(executor, tight, {"network": targets["network"]}, "tcp")[1]
    if record.clock == "fair":
        breaches["fair_clock"] = []
    breaches["memory"] = [] if record.ending == Ending.LIMIT else ["pass its memory limit"]
    diagnosis, gaps = Diagnosis(limits), {}
    for name, protection in PROTECTIONS.items():
        if breaches.get(name) != []:  # one that could not be tried does not hold either
            cause, remedy = diagnosis.cause(protection.features)
            gaps[name] = Gap(cause=cause, remedy=remedy, breaches=breaches.get(name, []))
    return gaps


def held_despite(gaps: Collection[str]) -> dict[str, bool]:
    return {name: name not in gaps for name in PROTECTIONS}


def missing(held: dict[str, bool], limits: Limits) -> list[str]:
    """Those that do not hold, although the limits ask for them."""
    unwanted = {"fair_clock"} if limits.clock == "wall" else set()
    return [name for name in held if not held[name] and name not in unwanted]


def protection_names(protections: list[str]) -> str:
    return ", ".join(name.replace("_", " ") for name in protections)


def try_tools(executor: Executor, limits: Limits) -> dict[Tool, bool | None]:
    """Whether each runs as a bot would run it; None if it is not installed."""
    installed = {tool.name: list(tool.trial) for tool in TOOLS if shutil.which(tool.trial[0])}
    _, runs = _probe(executor, limits, {"commands": installed})
    return {tool: runs.get(tool.name) for tool in TOOLS}


def _probe(
    executor: Executor,
    limits: Limits,
    options: dict[str, Any],
    transport: Literal["ipc", "tcp"] = "ipc",
) -> tuple[GameRecord, dict[str, Any]]:
    patient = replace(limits.with_only(120), start_time=120, scratch_mb=Limits.scratch_mb)
    program = replace(_PROBE.program, transport=transport)
    lent = (
        CourseEnvironment(read=(f"{options['folder']}/readable",)) if "folder" in options else None
    )
    bots = (replace(_PROBE, options=options, program=program, environment=lent), _PROBE)
    try:
        (record,) = play_all(executor, [GameSpec(DEFAULT_GAME, bots, Path(), limits=patient)])
        for line in "".join(record.logs.values()).splitlines():
            if line.startswith("{"):
                return record, json.loads(line)
        reason = record.detail
    except MachineError as error:
        reason = str(error)
    raise MachineError(f"No bot can run on this machine. {reason}")
