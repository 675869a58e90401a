"""The alert for a tournament whose prizes were played for with files or the network unguarded."""

from typing import Any

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.segment import Segment
from rich.style import Style
from rich.table import Table

from referee.execution.protections.causes import Cause
from referee.text import printable
from referee.tournament.contest import Contest
from referee.views.terminal.styled_lines import BAD, BOLD, Line, pad

HARM = {
    "files": "read or change others' files",
    "network": "ask a server for its moves",
}
_ALARM = Style(color="bright_white", bgcolor="red", bold=True)
_WIDEST = 100
_NOT_RECORDED = Cause("the cause was not recorded", "To find it, run there: referee doctor")


def unguarded_on(machine: dict[str, Any]) -> dict[str, Cause]:
    """Of a stored run, or of one machine of a cluster. Only Linux could guard them."""
    if not machine.get("system", "").startswith("Linux"):
        return {}
    gaps = machine.get("gaps", {})
    return {
        name: Cause(gaps[name]["cause"], gaps[name]["remedy"]) if name in gaps else _NOT_RECORDED
        for name in HARM
        if not machine["protections"].get(name, True)
    }


def alert_band(contest: Contest, width: int) -> list[Line]:
    """One line for the live screen, or none."""
    if not (doors := _doors_of(contest)):
        return []
    text = f" UNPROTECTED: {' and '.join(doors)}. Prizes are at stake. See: referee doctor"
    return [[Segment(pad(text, width), _ALARM)]]


def print_alert(contest: Contest, console: Console) -> bool:
    """Whether there was one to print."""
    if not (doors := _doors_of(contest)):
        return False
    causes = [cause for found in doors.values() for cause in found]
    remedies = [*(cause.remedy for cause in causes), "Then start again with --fresh."]
    table = Table.grid(padding=(0, 2))
    table.add_column(style=BOLD, no_wrap=True)
    table.add_column(overflow="fold")
    harm = ", and ".join(HARM[name] for name in doors)
    table.add_row("Risk", f"Prizes are at stake, and a bot could {harm}.")
    reasons = [reason for cause in causes for reason in cause.reason.split("; ")]
    table.add_row("Cause", _each_once(reasons))
    table.add_row("To do", _each_once(remedies))
    title = f"UNPROTECTED: {' and '.join(doors)}"
    width = min(console.width, _WIDEST)
    console.print()
    console.print(Panel(table, box.HEAVY, title=title, border_style=BAD + BOLD, width=width))
    return True


def _doors_of(contest: Contest) -> dict[str, list[Cause]]:
    """Over every run, since the games of an earlier one still count."""
    runs = contest.store.runs() if any(contest.settings.prizes) else []
    found = [unguarded_on(machine) for run in runs for machine in run.get("machines", [run])]
    causes = {name: [doors[name] for doors in found if name in doors] for name in HARM}
    return {name: causes[name] for name in HARM if causes[name]}


def _each_once(lines: list[str]) -> str:
    return printable("\n".join(dict.fromkeys(lines)))
