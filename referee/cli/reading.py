"""The commands that read results, of a finished run or of one under way."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from referee.course.analysis import saved_analysis
from referee.entries.display_names import Names
from referee.errors import InputError
from referee.tournament.contest import Contest
from referee.tournament.feed import follow
from referee.tournament.results.folders import existing_results, find_results
from referee.tournament.results.store import Store
from referee.views.exports.results_json import standings_json
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.explain import print_game
from referee.views.terminal.live.screen import show
from referee.views.terminal.replay import list_games, print_moves, step_through
from referee.views.terminal.report import print_final_report, print_standings
from referee.views.terminal.rulings import print_rulings
from referee.views.window.link import WindowClosed, open_window
from referee.views.window.replaying import replay_in
from referee.views.window.watching import watch_in

Results = Annotated[
    Path, typer.Argument(metavar="DIR", help="A results folder, or the target that was run.")
]
HideAuthors = Annotated[
    bool, typer.Option("--hide-authors", help="Show no author, nor a name made from one.")
]
InWindow = Annotated[bool, typer.Option("--3d", help="On a 3D board, in a window.")]


def for_the_class(hide_authors: bool) -> Names:
    return Names.ANONYMOUS if hide_authors else Names.PUBLIC


@contextmanager
def opened(results: Path, names: Names = Names.OWN) -> Iterator[Contest]:
    with Store(find_results(results)) as store:
        yield Contest(store, names)


def watch(results: Results, hide_authors: HideAuthors = False, in_window: InWindow = False) -> None:
    """Show the live screen of a run in another terminal."""
    console = console_for()
    if (console.is_interactive or in_window) and results.exists() and not existing_results(results):
        tell(f"Waiting for {results} to be run. Ctrl-C leaves.")
        while not existing_results(results):
            time.sleep(0.2)
    with opened(results, for_the_class(hide_authors)) as contest:
        if in_window:
            with open_window(contest.game) as window, suppress(WindowClosed):
                watch_in(window, contest, follow(contest, wait_for_a_run=True))
                window.await_closing()
        elif not contest.format.finished:
            show(contest, follow(contest, wait_for_a_run=console.is_interactive), console)
        if contest.format.finished:
            print_final_report(contest, console)
        else:
            print_standings(contest, console)
            if not in_window:
                tell("No run is under way.")


def standings(
    results: Results,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print the standings now."""
    with opened(results) as contest:
        if as_json:
            rows = standings_json(contest)
            print(json.dumps({"finished": contest.format.finished, "standings": rows}, indent=1))
        else:
            print_standings(contest, console := console_for())
            print_rulings(contest, console)


def explain(
    results: Results,
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", min=1, max=2**62, help="Without it, every forfeit."),
    ] = None,
) -> None:
    """Show how a game ended, with the evidence for a forfeit."""
    console = console_for()
    with opened(results) as contest:
        game_ids = [game] if game else [forfeit.id for forfeit in contest.forfeits]
        if not game_ids:
            console.print("No game was forfeited.")
        for number, game_id in enumerate(game_ids):
            if number:
                console.print()
            print_game(contest, contest.store.game(game_id), console)


def replay(
    results: Results,
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", min=1, max=2**62, help="Without it, list the games."),
    ] = None,
    analyse: Annotated[
        bool, typer.Option("--analyse", help="Judge the moves first, unless that was done.")
    ] = False,
    in_window: InWindow = False,
) -> None:
    """Step through a game."""
    console = console_for()
    with opened(results) as contest:
        if in_window and analyse:
            raise InputError("The 3D board shows no analysis. Drop --3d or --analyse.")
        if in_window and (game or contest.latest_id):
            stored = contest.store.game(game or contest.latest_id)
            with open_window(contest.game) as window:
                replay_in(window, contest, stored)
            return
        if game is None:
            list_games(contest, console)
            return
        stored = contest.store.game(game)
        analysis = saved_analysis(contest.store, stored)
        if analyse:
            from referee.cli.analysing import analysed

            ((_, analysis),) = analysed(contest, [game])
        if console.is_interactive and sys.stdin.isatty():
            step_through(contest, stored, analysis, console, typer.getchar)
        else:
            print_moves(contest, stored, analysis, console)
            print_game(contest, stored, console)
