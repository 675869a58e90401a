"""The result of `referee check`: a checklist for one bot, or a table for many."""

from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.arena.record import Ending
from referee.arena.traces import whereabouts
from referee.course.check import MEMORY, SAMPLE, TIME, CheckGame, CheckStatus, Checkup
from referee.entries.options import with_options
from referee.games import AnyGame, History, find_game
from referee.text import counted, quoted
from referee.tournament.settings import Settings
from referee.views.clipping import clip_name
from referee.views.rerun_command import from_the_fault, naming
from referee.views.terminal.explain import print_fact, print_trace
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.styled_lines import BAD, GOOD, HEADING, PLAYING

_MARKS = {
    CheckStatus.OK: Text("ok", GOOD),
    CheckStatus.WARNING: Text("warn", PLAYING),
    CheckStatus.FAILED: Text("FAIL", BAD),
}
_MOST_SHOWN_IN_FULL = 3


def print_checklist(checkup: Checkup, settings: Settings, rules: object, console: Console) -> None:
    name, items = clip_name(checkup.entry.name, 60), checkup.items()
    console.print(name, style=HEADING)
    table = Table.grid(padding=(0, 2))
    for item in items:
        table.add_row(_MARKS[item.status], Text(item.title), Text(item.note))
    console.print(table)
    # One mistake usually shows in many positions, so each cause is shown once.
    causes = {_cause(attempt): attempt for attempt in reversed(checkup.failures)}
    for attempt in sorted(causes.values(), key=checkup.attempts.index)[:_MOST_SHOWN_IN_FULL]:
        _print_failure(checkup, attempt, settings, rules, console)
    warnings = sum(item.status is CheckStatus.WARNING for item in items)
    if checkup.status is CheckStatus.FAILED:
        console.print(f"\n{name} would forfeit games in the contest.", style="bold red")
    else:
        aside = f", with {counted(warnings, 'warning')}" if warnings else ""
        console.print(f"\n{name} is ready for the contest{aside}.", style="bold green")


def _cause(attempt: CheckGame) -> tuple[Ending, str]:
    record = attempt.record
    is_crash = record.ending == Ending.CRASH
    return record.ending, whereabouts(record.evidence[0].trace) if is_crash else ""


def _print_failure(
    checkup: Checkup, attempt: CheckGame, settings: Settings, rules: object, console: Console
) -> None:
    record, entry, game = attempt.record, checkup.entry, find_game(settings.game)
    has_started = bool(record.usage[attempt.color]["start_ms"])
    console.print(f"\nFailed: {attempt.title}" if has_started else "", style=HEADING)
    if has_started:
        names = {c: entry.name if c == attempt.color else "opponent" for c in game.colors}
        print_lines(position_lines(History(game, record.all_moves), names, console), console)
    console.print(record.detail, style=BAD, soft_wrap=True)
    print_trace(entry.name, record.evidence[0].trace, console)
    print_fact("Fix", checkup.fix(attempt), console)
    if has_started:
        bot = with_options(
            entry.source.name if entry.built_in else _near(entry.source), entry.options
        )
        bots = [bot if color == attempt.color else "sample" for color in game.colors]
        label = "To play from here" if settings.openings else "To play it again"
        print_fact(label, from_the_fault(settings, bots, record, rules), console)


def _near(path: Path) -> str:
    if path.is_relative_to(Path.cwd()):
        return f"./{path.relative_to(Path.cwd())}".removesuffix("/.")
    return str(path)


def print_check_table(
    checkups: list[Checkup], game: AnyGame, rules: Path | None, console: Console
) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in ("", "Entry", "Slowest move", "Memory", "Against sample"):
        table.add_column(title)
    for checkup in checkups:
        items = {item.title: item for item in checkup.items()}
        cells = [
            Text(
                items[title].figure,
                "" if items[title].status is CheckStatus.OK else _MARKS[items[title].status].style,
            )
            if title in items
            else Text("-")
            for title in (TIME, MEMORY, SAMPLE)
        ]
        table.add_row(_MARKS[checkup.status], Text(clip_name(checkup.entry.id, 32)), *cells)
    console.print(table)
    broken = [checkup for checkup in checkups if checkup.failures]
    console.print()
    for checkup in broken:
        detail = checkup.failures[0].record.detail
        label = "" if checkup.entry.name == checkup.entry.id else f"{checkup.entry.id}: "
        console.print(label + detail, style=BAD, soft_wrap=True)
    summary = f"{len(checkups) - len(broken)} of {len(checkups)} are ready for the contest."
    if broken:
        example = quoted("referee", "check", _near(broken[0].entry.source), *naming(game, rules))
        summary += f"\nFor a position and a fix, check one alone: {example}"
    console.print(summary, style="bold", soft_wrap=True)
