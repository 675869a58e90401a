import typer

from referee.cli.options import ResultsFolder
from referee.cli.status import CHECK_FAILED
from referee.tournament.verify import verify_results
from referee.views.terminal.console import console_for
from referee.views.terminal.verification import print_verification


def verify(results: ResultsFolder) -> None:
    """Audit every stored game and placing."""
    print_verification(found := verify_results(results), console_for())
    if found.differences:
        raise typer.Exit(CHECK_FAILED)
