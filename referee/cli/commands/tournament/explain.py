from typing import Annotated

from referee.cli.options import ResultsOrLast, game_argument
from referee.tournament import open_contest
from referee.tournament.results.folders import last_played
from referee.views.terminal.console import console_for
from referee.views.terminal.explain import print_game


def explain(
    results: ResultsOrLast = None,
    game: Annotated[int | None, game_argument("every forfeit")] = None,
) -> None:
    """Show how a game ended, with the evidence for a forfeit."""
    console = console_for()
    with open_contest(results or last_played()) as contest:
        game_ids = [game] if game else [forfeit.id for forfeit in contest.forfeits]
        if not game_ids:
            console.print("No game was forfeited.")
        for number, game_id in enumerate(game_ids):
            if number:
                console.print()
            print_game(contest, contest.store.game(game_id), console)
