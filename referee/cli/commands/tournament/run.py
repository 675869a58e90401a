from typing import Annotated

from typer import Option

from referee.cli.flags import Flags, with_flags
from referee.cli.options import HideAuthors, Target
from referee.entries import for_the_class
from referee.formats import TOURNAMENT_FORMATS
from referee.text import quoted
from referee.tournament.config.plan import Overrides
from referee.tournament.run_tournament import forecast_run, run_tournament
from referee.tournament.session import RunOptions
from referee.views.exports.tables import write_key
from referee.views.terminal.console import print_text
from referee.views.terminal.forecast import print_forecast
from referee.views.terminal.report import print_results
from referee.views.terminal.reporter import TerminalReporter


@with_flags("out game move_time bank carry_over jobs seed pace fresh cluster trust")
def run(
    target: Target,
    *,
    flags: Flags,
    format_name: Annotated[
        str | None,
        Option("--format", metavar="F", help=f"One of: {', '.join(TOURNAMENT_FORMATS)}."),
    ] = None,
    hide_authors: HideAuthors = False,
    stop_after_league: Annotated[
        bool, Option("--stop-after-league", help="Leave a league's knockout for later.")
    ] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print the entries, games and time, and play nothing.")
    ] = False,
) -> None:
    """Play a tournament. The same command again resumes it."""
    overrides = flags.among(Overrides, format=format_name)
    names, reporter = for_the_class(hide_authors), TerminalReporter()
    options = flags.among(RunOptions, names=names, stop_after_league=stop_after_league)
    if dry_run:
        print_forecast(
            *forecast_run(target, overrides, options, reporter), flags.pace, reporter.console
        )
        return
    with run_tournament(target, overrides, options, reporter) as contest:
        console, folder = reporter.console, contest.store.folder
        console.print()
        print_results(contest, console)
        if hide_authors:
            print_text(console, f"\nWho is who is in {write_key(contest)}")
        if not contest.format.finished:
            finals = quoted(
                "referee", "run", folder, *options.flags, *["--hide-authors"] * hide_authors
            )
            print_text(console, f"\nThe league is over. To play the knockout: {finals}")
    print_text(console, f"\nResults are in {folder}")
