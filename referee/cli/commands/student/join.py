from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Argument

from referee.arena.game import Spectator
from referee.arena.guests import Keyboard, Quit
from referee.cli.flags import Flags, with_flags
from referee.cli.options import InWindow
from referee.cli.secrets import hide_from_ps
from referee.games import AnyGame
from referee.remote.join import join as take_seat
from referee.views.terminal.console import print_text, tell
from referee.views.terminal.keyboard import TerminalKeyboard, WaitingScreen
from referee.views.terminal.position import position_lines, print_lines
from referee.views.terminal.reporter import TerminalReporter
from referee.views.window.link import open_window
from referee.views.window.playing import WindowSeat


@with_flags("rules")
def join(
    invitation: Annotated[
        str, Argument(metavar="INVITATION", help="What `referee play A remote` printed.")
    ],
    bot: Annotated[str, Argument(metavar="BOT", help="A bot, or human.")] = "human",
    *,
    flags: Flags,
    in_window: InWindow = False,
) -> None:
    """Take the remote seat of a game on another machine."""
    hide_from_ps(invitation)
    reporter = TerminalReporter()
    console = reporter.console

    @contextmanager
    def seating(game: AnyGame, games: int) -> Iterator[tuple[Keyboard, Spectator]]:
        keyboard = TerminalKeyboard(console)
        if not in_window:
            yield keyboard, WaitingScreen(keyboard)
            return
        with open_window(game) as window:
            yield (seat := WindowSeat(window, keyboard, games, 0)), seat
            tell("Close the window to leave.")
            window.await_closing()

    try:
        for result in take_seat(invitation, bot, flags.rules, seating, reporter):
            print_lines(
                position_lines(result.history, result.names, console, seen_by=result.color), console
            )
            if result.own_fault:
                print_text(console, result.own_fault, "red")
            print_text(console, result.verdict, "bold")
    except Quit:
        tell("You left the game. The same command rejoins it.")
