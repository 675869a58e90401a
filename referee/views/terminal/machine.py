"""What a machine can enforce, in words."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.arena import Limits
from referee.execution.cluster.worker_checks import Machine
from referee.execution.machine import MachineReport
from referee.execution.protections.gaps import PROTECTIONS, Gap, missing, protection_names
from referee.views.terminal.styles import BAD, FAINT, GOOD, HEADING

_BREACHES_SHOWN = 2


def arrival(machine: Machine, limits: Limits) -> str:
    lacking = missing(machine.protections, limits)
    absent = [name for name, runs in machine.runtimes.items() if not runs]
    return (
        f"{machine.name} has joined."
        + (f" Protections that do not hold there: {protection_names(lacking)}." if lacking else "")
        + (f" Bots cannot use {', '.join(absent)} there." if absent else "")
    )


def print_doctor(report: MachineReport, console: Console) -> None:
    gaps, runtimes, cores = report
    console.print("Protections", style=HEADING)
    table = Table.grid(padding=(0, 2))
    for name, protection in PROTECTIONS.items():
        why = _explanation(gaps[name]) if name in gaps else Text()
        table.add_row(
            _mark(name not in gaps), protection_names([name]), Text(protection.promise) + why
        )
    console.print(table)
    _print_remedies(gaps, console)
    console.print("\nWhat bots can use", style=HEADING)
    table = Table.grid(padding=(0, 2))
    for name, runs in runtimes.items():
        if runs is None:
            table.add_row(Text("-", FAINT), Text(f"{name} is not installed", FAINT))
        else:
            table.add_row(_mark(runs), name if runs else f"{name} is installed, but fails in a bot")
    console.print(table)
    verdict = (
        "Every protection holds"
        if not gaps
        else f"{len(PROTECTIONS) - len(gaps)} of {len(PROTECTIONS)} protections hold. "
        + ("Bots are confined" if report.confines else "A class's bots run only with --trust")
    )
    console.print(f"\n{verdict}.\nGames at a time: {cores}.", style="bold")


def _explanation(gap: Gap) -> Text:
    more = len(gap["breaches"]) - _BREACHES_SHOWN
    ways = ", or ".join(gap["breaches"][:_BREACHES_SHOWN]) + (
        f" (and {more} more)" if more > 0 else ""
    )
    found = f"\nThe test bot could {ways}" if ways else ""
    return Text.assemble((f"\nCause: {gap['cause']}", "yellow"), (found, FAINT))


def _print_remedies(gaps: dict[str, Gap], console: Console) -> None:
    mended: dict[str, list[str]] = {}
    for name, gap in gaps.items():
        mended.setdefault(gap["remedy"], []).append(name)
    if mended:
        console.print("\nWhat to do", style=HEADING)
    for remedy, protections in mended.items():
        console.print(Text.assemble((f"For {protection_names(protections)}: ", FAINT), remedy))


def _mark(holds: bool) -> Text:
    return Text("yes", GOOD) if holds else Text("NO", BAD)
