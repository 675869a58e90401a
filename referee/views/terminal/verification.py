"""What `referee verify` found, and the conditions of each run."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rich.console import Console

from referee.arena import Limits
from referee.execution.protections.gaps import missing, protection_names
from referee.execution.protections.unguarded import HARM, unguarded_on
from referee.text import counted
from referee.tournament.verify import Verification
from referee.views.terminal.console import print_text


def print_verification(found: Verification, console: Console) -> None:
    say = partial(print_text, console)
    for difference in found.differences:
        say(difference, "red")
    for run in found.runs:
        say("\n".join(run_conditions(run, found.limits)))
    if found.split_pairs:
        say(f"{counted(found.split_pairs, 'pair')} began on one machine and ended on another.")
    if found.unchecked:
        say(
            f"Stored by a release that kept no checksums: {found.unchecked}.\n"
            "Not checked in those: whatever the moves do not decide, such as prizes, names, "
            "authors, the words of a verdict or ruling, and logs.",
            "yellow",
        )
    rulings = f", {counted(found.rulings, 'ruling')}" if found.rulings else ""
    checked = f"{counted(found.games, 'game')}, {found.snapshots} snapshots{rulings}"
    if found.differences:
        say(f"Not verified: {counted(len(found.differences), 'difference')}.", "bold")
    else:
        say(f"Verified: {checked} and every placing agree with the rules.", "bold")


def run_conditions(run: dict[str, Any], limits: Limits) -> Iterator[str]:
    def conditions(held: dict[str, bool]) -> str:
        lacking = missing(held, limits)
        return f"without: {protection_names(lacking)}" if lacking else "with every protection"

    if "machines" not in run:
        yield f"Run at {run['started']} {conditions(run['protections'])}."
        yield from (f"  {line}" for line in _unguarded(run))
        return
    yield f"Run at {run['started']} on a cluster of {counted(len(run['machines']), 'machine')}."
    for machine in run["machines"]:
        yield f"  {machine['name']} {conditions(machine['protections'])}."
        yield from (f"    {line}" for line in _unguarded(machine))


def _unguarded(machine: dict[str, Any]) -> Iterator[str]:
    for name, (cause, remedy) in unguarded_on(machine).items():
        yield f"A bot could {HARM[name]}: {cause}. {remedy}"
