from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.cli.flags import Flags, with_flags
from referee.marking.grading.grade import grade_entries
from referee.marking.grading.grades_csv import FEEDBACK, SHEET
from referee.tournament.config.plan import Overrides
from referee.tournament.session import RunOptions
from referee.views.account.commands import given_by
from referee.views.exports.gradescope import require_a_place, write_gradescope
from referee.views.html.feedback import feedback_page
from referee.views.terminal.console import print_text
from referee.views.terminal.instructor.grades import print_grades, print_one_grade
from referee.views.terminal.reporter import TerminalReporter


@with_flags("game move_time bank carry_over jobs seed fresh cluster trust rules")
def grade(
    target: Annotated[
        Path, Argument(metavar="TARGET", help="A folder of bots, a tournament file, or one bot.")
    ],
    out: Annotated[Path | None, Option(metavar="DIR", help="In place of TARGET.grades.")] = None,
    *,
    flags: Flags,
    gradescope: Annotated[
        Path | None,
        Option(metavar="FILE", help="For one bot: write Gradescope's results.json here."),
    ] = None,
    requirement_points: Annotated[
        float, Option(metavar="N", min=0, max=1e9, help="For Gradescope: each requirement's worth.")
    ] = 1,
) -> None:
    """Mark each entry against benchmark bots. The same command again resumes it."""
    overrides = flags.among(Overrides)
    options, reporter = flags.among(RunOptions, out=out), TerminalReporter()
    require_a_place(gradescope)
    is_alone = gradescope is not None
    with grade_entries(target, overrides, options, reporter, feedback_page, is_alone) as graded:
        contest, grades, alone = graded
        console, folder = reporter.console, contest.store.folder
        console.print()
        if not alone:
            print_grades(contest, grades, console)
            print_text(console, f"The sheet is {folder / SHEET}")
            print_text(console, f"A page for each entry is in {folder / FEEDBACK}")
            return
        marks, read = alone
        print_one_grade(contest, marks, given_by(read), console)
        print_text(console, f"\nIts page is {folder / grades[0].feedback}")
        if gradescope:
            write_gradescope(gradescope, contest.settings, marks, requirement_points)
