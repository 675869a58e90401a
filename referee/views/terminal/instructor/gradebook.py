"""What was filled into a grade sheet, and what to check before uploading it."""

from functools import partial
from pathlib import Path

from rich.console import Console

from referee.marking.gradebook.fill_points import LOSSES, Filled
from referee.text import counted, quoted
from referee.views.terminal.console import print_text


def print_filled(filled: Filled, out: Path, console: Console) -> None:
    book, say = filled.book, partial(print_text, console)
    winners = sum(map(bool, filled.points.values()))
    say(
        f'Filled in "{book.title}" for {len(filled.points):,} of '
        f"{counted(len(book.students), 'student')}, {winners:,} of them with points."
    )
    say(f"Upload {quoted(out)} to {book.site.name}.")
    for note in book.notes:
        say(note, "yellow")
    if zeros := filled.zeros_at_risk:
        say(
            f"The newest {book.site.name} skips a grade of 0 when it is uploaded, and "
            f"{counted(zeros, 'row has', 'rows have')} one. After the upload, look at the grading "
            "table, and type in any 0 that is missing.",
            "yellow",
        )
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
