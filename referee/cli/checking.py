"""The commands that check: the machine before a contest, and the results after it."""

import json
from typing import Annotated

import typer

from referee.arena.hosts import usable_cores
from referee.arena.spec import Limits
from referee.cli.reading import Results
from referee.cli.status import CHECK_FAILED
from referee.execution.pool import LocalPool
from referee.execution.protections.gaps import find_gaps, held_despite, try_tools
from referee.text import counted, printable
from referee.tournament.audit import audit, unchecked
from referee.tournament.on_cluster import split_pairs
from referee.tournament.results.folders import find_results
from referee.tournament.results.store import Store
from referee.views.terminal.console import console_for
from referee.views.terminal.machine import print_checkup, run_conditions


def doctor(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Try what this machine can run and enforce."""
    with LocalPool(1) as pool:
        gaps = find_gaps(pool, Limits(), tcp=True)
        runtimes = {tool.title: runs for tool, runs in try_tools(pool, Limits()).items()}
    if as_json:
        found = {"protections": held_despite(gaps), "runtimes": runtimes, "gaps": gaps}
        print(json.dumps(found, indent=1))
    else:
        print_checkup(gaps, runtimes, len(usable_cores()), console_for())
    if gaps or False in runtimes.values():
        raise typer.Exit(CHECK_FAILED)


def verify(results: Results) -> None:
    """Audit every stored game and placing."""
    console, differences = console_for(), 0
    with Store(find_results(results)) as store:
        findings = store.findings()
        for difference in audit(store, findings):
            console.print(printable(difference), style="red", soft_wrap=True)
            differences += 1
        for run in store.runs():
            for line in run_conditions(run, store.settings.limits):
                console.print(printable(line), soft_wrap=True)
        if split := split_pairs(store):
            console.print(f"{counted(split, 'pair')} began on one machine and ended on another.")
        snapshots = {bot.snapshot_name for bot in store.every_bot()}
        checked = f"{counted(len(store.summaries()), 'game')}, {len(snapshots)} snapshots"
        if rulings := store.rulings():
            checked += f", {counted(len(rulings), 'ruling')}"
    if too_old := unchecked(findings):
        console.print(
            f"Stored by a release that kept no checksums: {too_old}.\n"
            "Not checked in those: whatever the moves do not decide, such as prizes, names, "
            "authors, the words of a verdict or ruling, and logs.",
            style="yellow",
            soft_wrap=True,
        )
    if differences:
        console.print(f"Not verified: {counted(differences, 'difference')}.", style="bold")
        raise typer.Exit(CHECK_FAILED)
    console.print(
        f"Verified: {checked} and every placing agree with the rules.", style="bold", soft_wrap=True
    )
