import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument

from referee.cli.options import HideAuthors, InWindow
from referee.cli.secrets import hide_from_ps
from referee.entries import for_the_class
from referee.errors import InputError
from referee.tournament import open_contest
from referee.tournament.feed import follow
from referee.tournament.results.folders import existing_results
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.live.screen import show
from referee.views.terminal.report import print_results
from referee.views.window.link import WindowClosed, open_window
from referee.views.window.watching import watch_in


def watch(
    target: Annotated[
        str, Argument(metavar="DIR", help="Results, the target that was run, or a ladder's URL.")
    ],
    hide_authors: HideAuthors = False,
    in_window: InWindow = False,
) -> None:
    """Show the live screen of a run in another terminal, or a ladder's standings."""
    console, results = console_for(), Path(target)
    if target.startswith(("http://", "https://")):
        hide_from_ps(target)  # it may be a private link
        if hide_authors or in_window:
            raise InputError("A ladder is watched without --hide-authors and --3d.")
        from referee.ladder.client import Client
        from referee.views.terminal.ladder import watch_ladder

        watch_ladder(Client(target), console)
        return
    if (console.is_interactive or in_window) and results.exists() and not existing_results(results):
        tell(f"Waiting for {results} to be run. Ctrl-C leaves.")
        while not existing_results(results):
            time.sleep(0.2)
    with open_contest(results, for_the_class(hide_authors)) as contest:
        if in_window:
            with open_window(contest.game) as window, suppress(WindowClosed):
                watch_in(window, contest, follow(contest, wait_for_a_run=True))
                window.await_closing()
        elif not contest.format.finished:
            show(contest, follow(contest, wait_for_a_run=console.is_interactive), console)
        print_results(contest, console)
        if not (contest.format.finished or in_window or console.is_interactive):
            tell("No run is under way.")
