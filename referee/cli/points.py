"""The command that takes the prizes to the course site."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.reading import Results, opened
from referee.cli.status import CHECK_FAILED
from referee.course.gradebook.filling import LOSSES, Filled, earners_in, fill, read_gradebook
from referee.errors import InputError
from referee.files.sheets import marked_for_excel
from referee.text import counted, printable, quoted
from referee.tournament.changes import refuse_unamended
from referee.views.exports.tables import table_csv
from referee.views.terminal.alert import print_alert
from referee.views.terminal.console import console_for


def points(
    results: Results,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Moodle's grading worksheet or Canvas's gradebook."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column to fill, if there are several.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="A new file. For a sheet, <sheet>-points.csv by default."
        ),
    ] = None,
) -> None:
    """List each author's points, or fill them into a grade sheet."""
    if column is not None and not sheet:
        raise InputError("--column goes with --sheet.")
    with opened(results) as contest:
        if contest.is_friendly:
            raise InputError(f"{results} holds friendly games, which earn no points.")
        if not contest.has_podium:
            raise InputError(
                f"{results} holds grades, and `points` gives a tournament's prizes. "
                "The marks are in its grades.csv."
            )
        refuse_unamended(contest.store, results)
        if not contest.format.finished:
            raise InputError(
                "This tournament has not finished, so no one has points yet. "
                "Finish it with the same `referee run` command that started it."
            )
        print_alert(contest, console_for(errors=True))
        if sheet:
            filled = fill(read_gradebook(sheet, column), earners_in(contest.standings()))
            out = out or sheet.with_name(f"{sheet.stem}-points.csv")
            _write_new(out, filled.content)
            _report(filled, out)
            raise typer.Exit(CHECK_FAILED if filled.loses_points else 0)
        text = table_csv(contest, "points")
        if out:
            _write_new(out, marked_for_excel(text).encode("utf-8"))
        else:
            sys.stdout.write(text)


def _write_new(path: Path, content: bytes) -> None:
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(
            f"{path} exists, and was left as it is. Give a new name with --out."
        ) from None


def _report(filled: Filled, out: Path) -> None:
    console, book = console_for(), filled.book

    def say(text: str, style: str = "") -> None:
        console.print(printable(text), style=style, soft_wrap=True)

    winners = sum(map(bool, filled.points.values()))
    say(
        f'Filled in "{book.title}" for {len(filled.points):,} of '
        f"{counted(len(book.students), 'student')}, {winners:,} of them with points."
    )
    say(f"Upload {quoted(out)} to {book.site.name}.")
    for note in book.notes:
        say(note, "yellow")
    if not book.maximum:
        say("The sheet gives no maximum grade, so check that the points fit.", "yellow")
    if not book.has_the_form_of_a_download:
        say(
            f"{book.site.name} may refuse it: its separator or first lines are not those of a "
            "download. If so, download the sheet again and give it unchanged.",
            "yellow",
        )
    for remark, lines in filled.remarks.items():
        say(f"\n{remark}:", "bold red" if remark in LOSSES else "yellow")
        for line in lines:
            say(f"  {line}")
