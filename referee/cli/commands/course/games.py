from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.games.loading import PRINTED
from referee.ladder.stored_games import trust_game_in
from referee.practice.games import list_games, vet_game
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.games import print_games, print_vetted
from referee.views.terminal.reporter import TerminalReporter


def games(
    game: Annotated[
        str | None,
        Argument(
            metavar="[GAME]", help="A name, a .py file or a folder; or results that bring one."
        ),
    ] = None,
    count: Annotated[
        int | None,
        Option(
            "--games", metavar="N", min=1, help="Random games, in place of 1,000 or 10 seconds."
        ),
    ] = None,
) -> None:
    """List the games, or look for slips in one."""
    if game is None:
        print_games(list_games(), console_for())
        return
    stored = trust_game_in(Path(game))
    try:
        with TerminalReporter().waiting("Playing random games"):
            vetted = vet_game(stored or game, count)
    finally:
        tell(*["The last lines that the game printed:", *PRINTED] * bool(PRINTED))
    print_vetted(vetted, None if stored else game, console_for())
