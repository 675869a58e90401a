"""The alert for a tournament whose prizes were played for by bots that were not confined."""

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.segment import Segment
from rich.style import Style
from rich.table import Table

from referee.execution.protections.unguarded import HARM
from referee.text import in_a_row, printable
from referee.tournament import Contest
from referee.views.terminal.styled_lines import Line, pad
from referee.views.terminal.styles import BAD, BOLD

_ALARM = Style(color="bright_white", bgcolor="red", bold=True)
_WIDEST = 100


def alert_band(contest: Contest, width: int) -> list[Line]:
    """One line for the live screen, or none."""
    if not (gaps := contest.unguarded()):
        return []
    text = f" UNPROTECTED: {in_a_row([*gaps])}. Prizes are at stake. See: referee doctor"
    return [[Segment(pad(text, width), _ALARM)]]


def print_alert(contest: Contest, console: Console) -> bool:
    """Whether there was one to print."""
    if not (gaps := contest.unguarded()):
        return False
    causes = [cause for found in gaps.values() for cause in found]
    remedies = [*(cause.remedy for cause in causes), "Then start again with --fresh."]
    table = Table.grid(padding=(0, 2))
    table.add_column(style=BOLD, no_wrap=True)
    table.add_column(overflow="fold")
    harm = in_a_row([HARM[name] for name in gaps], len(HARM))
    table.add_row("Risk", f"Prizes are at stake, and a bot could {harm}.")
    reasons = [reason for cause in causes for reason in cause.reason.split("; ")]
    table.add_row("Cause", _each_once(reasons))
    table.add_row("To do", _each_once(remedies))
    title = f"UNPROTECTED: {in_a_row([*gaps])}"
    width = min(console.width, _WIDEST)
    console.print()
    console.print(Panel(table, box.HEAVY, title=title, border_style=BAD + BOLD, width=width))
    return True


def _each_once(lines: list[str]) -> str:
    return printable("\n".join(dict.fromkeys(lines)))
