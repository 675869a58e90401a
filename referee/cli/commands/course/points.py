import sys
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from referee.cli.options import ResultsFolder
from referee.cli.status import CHECK_FAILED
from referee.errors import InputError
from referee.files.sheets import as_csv, marked_for_excel
from referee.files.writing import write_new
from referee.marking.gradebook.fill_points import fill_gradebook
from referee.marking.grading.earners import earners_in
from referee.tournament import open_contest
from referee.views.exports.tables import point_rows
from referee.views.terminal.alert import print_alert
from referee.views.terminal.console import console_for
from referee.views.terminal.instructor.gradebook import print_filled
from referee.views.terminal.reporter import TerminalReporter


def points(
    results: ResultsFolder,
    sheet: Annotated[
        Path | None,
        Option(metavar="FILE", help="Moodle's grading worksheet or Canvas's gradebook."),
    ] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="The column to fill, if there are several.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="PATH", help="A new file. For a sheet, <sheet>-points.csv by default."),
    ] = None,
    requirement_points: Annotated[
        float, Option(metavar="N", min=0, max=1e9, help="For grades: each requirement's worth.")
    ] = 1,
) -> None:
    """List each author's prize or mark, or fill it into a grade sheet."""
    if column is not None and not sheet:
        raise InputError("--column goes with --sheet.")
    with open_contest(results) as contest:
        earners = earners_in(contest, results, requirement_points, TerminalReporter(errors=True))
        print_alert(contest, console_for(errors=True))
    if sheet:
        filled, out = fill_gradebook(sheet, column, earners, out)
        print_filled(filled, out, console_for())
        raise Exit(CHECK_FAILED if filled.loses_points else 0)
    text = as_csv(point_rows(earners))
    if out:
        write_new(out, marked_for_excel(text).encode("utf-8"))
    else:
        sys.stdout.write(text)
