from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from referee.cli.options import LadderFolder
from referee.cli.status import CHECK_FAILED
from referee.ladder.worksheet import fill_links
from referee.text import counted
from referee.views.terminal.console import console_for, print_text, tell


def invite(
    ladder: LadderFolder,
    sheet: Annotated[Path, Option(metavar="FILE", help="Moodle's grading worksheet.")],
    column: Annotated[
        str | None, Option(metavar="NAME", help="If it is not called Feedback comments.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="PATH", help="A new file; <sheet>-links.csv by default.")
    ] = None,
) -> None:
    """Fill each student's link into Moodle's worksheet, as feedback."""
    invited = fill_links(ladder, sheet, column, out)
    print_text(
        console_for(), f"{invited.out} has {counted(invited.filled, 'link')}. Upload it to Moodle."
    )
    if invited.left_out:
        tell("Send these their links yourself:", *(f"  {line}" for line in invited.left_out))
        raise Exit(CHECK_FAILED)
