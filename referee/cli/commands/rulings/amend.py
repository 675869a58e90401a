from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import ResultsFolder
from referee.tournament.changed_since_start import listing
from referee.tournament.rulings.amend import amend_results
from referee.views.terminal.console import console_for, print_text
from referee.views.terminal.reporter import TerminalReporter


def amend(
    results: ResultsFolder,
    target: Annotated[
        Path | None,
        typer.Argument(metavar="[TARGET]", help="The bots or tournament file, if DIR is not that."),
    ] = None,
) -> None:
    """Take over corrected names, authors and prizes."""
    folder, changes = amend_results(results, target, TerminalReporter())
    if changes:
        print_text(console_for(), "\n".join([f"Amended in {folder}:", *listing(changes)]))
    else:
        print("No name, author or prize has changed.")
