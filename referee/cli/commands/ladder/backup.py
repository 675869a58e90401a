from pathlib import Path
from typing import Annotated

from typer import Argument

from referee.cli.options import LadderFolder
from referee.files.names import LADDER_DATABASE
from referee.ladder.backup import back_up
from referee.views.terminal.console import console_for, print_text


def backup(
    ladder: LadderFolder, copy: Annotated[Path, Argument(metavar="FILE", help="A new file.")]
) -> None:
    """Copy a ladder's uploads, games and ratings, even while it runs."""
    back_up(ladder, copy)
    way_back = (
        f"To restore it, put it alone in a new {ladder.resolve().name}, as {LADDER_DATABASE}."
    )
    print_text(console_for(), f"{copy} has {copy.stat().st_size / 2**20:,.1f} MB. {way_back}")
