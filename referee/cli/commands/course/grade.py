from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import (
    Bank,
    CarryOver,
    Cluster,
    Fresh,
    GameName,
    Jobs,
    MoveTime,
    Seed,
    Target,
)
from referee.course.grading.grade import grade_entries
from referee.course.grading.grades_csv import FEEDBACK, SHEET
from referee.tournament.config.plan import Overrides
from referee.tournament.session import RunOptions
from referee.views.html.feedback import feedback_page
from referee.views.terminal.console import print_text
from referee.views.terminal.course.grades import print_grades
from referee.views.terminal.reporter import TerminalReporter


def grade(
    target: Target,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="In place of TARGET.grades.")
    ] = None,
    game: GameName = None,
    move_time: MoveTime = None,
    bank: Bank = None,
    carry_over: CarryOver = False,
    jobs: Jobs = None,
    seed: Seed = None,
    fresh: Fresh = False,
    cluster: Cluster = None,
) -> None:
    """Mark each entry against benchmark bots. The same command again resumes it."""
    overrides = Overrides(game, None, seed, move_time, bank, carry_over)
    options, reporter = RunOptions(out, fresh, jobs, cluster), TerminalReporter()
    with grade_entries(target, overrides, options, reporter, feedback_page) as (contest, grades):
        console, folder = reporter.console, contest.store.folder
        console.print()
        print_grades(contest, grades, console)
    print_text(console, f"The sheet is {folder / SHEET}")
    print_text(console, f"A page for each entry is in {folder / FEEDBACK}")
