import sys
from typing import Annotated

from typer import Option

from referee.cli.options import InWindow, ResultsOrLast, game_argument
from referee.errors import InputError
from referee.practice.analysis.saved import analysed, saved_analysis
from referee.tournament import open_contest
from referee.tournament.results.folders import last_played
from referee.views.terminal.console import console_for
from referee.views.terminal.explain import print_game
from referee.views.terminal.replay import list_games, print_moves, step_through
from referee.views.terminal.reporter import TerminalReporter
from referee.views.window.link import open_window
from referee.views.window.replaying import replay_in


def replay(
    results: ResultsOrLast = None,
    game: Annotated[int | None, game_argument("list the games")] = None,
    analyse: Annotated[
        bool, Option("--analyse", help="Judge the moves first, unless that was done.")
    ] = False,
    in_window: InWindow = False,
) -> None:
    """Step through a game."""
    console = console_for()
    with open_contest(results or last_played()) as contest:
        game = game if results else contest.latest_id or None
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
            ((_, analysis),) = analysed(contest, [game], TerminalReporter())
        if console.is_interactive and sys.stdin.isatty():
            step_through(contest, stored, analysis, console)
        else:
            print_moves(contest, stored, analysis, console)
            print_game(contest, stored, console)
