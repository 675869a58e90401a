"""The outcome of grading, as a table, or for one bot as a list."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.marking.grading.grades_csv import Grade
from referee.marking.grading.scoring import Marks
from referee.text import counted
from referee.tournament import Contest
from referee.views.account.commands import Given, as_typed
from referee.views.account.faults import faults_of
from referee.views.account.marks import Mark, requirement_marks, rung_marks
from referee.views.clipping import clip_name
from referee.views.terminal.explain import print_fact
from referee.views.terminal.styles import BAD, FAINT, GOOD, HEADING
from referee.views.wording import points

_TITLES = {
    "starts": "Starts",
    "never_late": "In time",
    "never_illegal": "Legal",
    "beats_sample": "Beats sample",
}


def print_grades(contest: Contest, grades: list[Grade], console: Console) -> None:
    has_points = len(contest.settings.benchmarks) > 1
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for title in ("Entry", *_TITLES.values()):
        table.add_column(title)
    for title in (*(["Points"] if has_points else []), "Depth"):
        table.add_column(title, justify="right")
    for grade in grades:
        name = clip_name(contest.name(grade.entry), max(12, min(40, console.width - 56)))
        met = [Text("yes", GOOD) if getattr(grade, key) else Text("no", BAD) for key in _TITLES]
        figures = [grade.ladder_points, grade.median_depth] if has_points else [grade.median_depth]
        numbers = [Text("" if figure is None else f"{figure:g}") for figure in figures]
        cells = [Text("disqualified", BAD)] if grade.disqualified else [*met, *numbers]
        table.add_row(Text(name), *cells)
    console.print(table)
    console.print("Depth is the median of what the bot itself reported.", style=FAINT)
    if forfeits := sum(grade.benchmark_forfeits for grade in grades):
        console.print(
            f"A benchmark bot forfeited {counted(forfeits, 'game')}, which counted for the "
            "entries. Check it before you use these marks.",
            style=BAD,
        )
    passed = sum(all(getattr(g, key) for key in _TITLES) and not g.disqualified for g in grades)
    console.print(f"\nMeeting all four requirements: {passed} of {len(grades)}.", style="bold")


def print_marks(marks: Iterable[Mark], console: Console) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=4)
    for mark in marks:
        met = Text("yes", GOOD) if mark.is_met else Text("no", BAD)
        table.add_row(met, Text(mark.title), Text(mark.why, FAINT if mark.is_met else ""))
    console.print(table)


def print_one_grade(contest: Contest, marks: Marks, rules: Given, console: Console) -> None:
    console.print(clip_name(contest.name(marks.entry.id), 60), style=HEADING)
    rungs = list(rung_marks(marks))
    print_marks([*requirement_marks(marks), *(mark for mark, _ in rungs)], console)
    for fault in faults_of(contest.settings, marks, as_typed(marks.entry), rules):
        console.print(f"\n{fault.first.game.record.detail}", style=BAD, soft_wrap=True)
        print_fact("Fix", fault.fix, console)
        for way in fault.repeats:
            print_fact(*way, console)
    summary = f"It meets {sum(marks.requirements.values())} of the 4 requirements"
    if rungs:
        summary += f", and earns {marks.benchmark_points:g} of {points(sum(n for _, n in rungs))}"
    console.print(f"\n{summary}.", style="bold")
