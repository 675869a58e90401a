import json
from typing import Annotated

import typer

from referee.arena.guests import Quit
from referee.cli.options import (
    Bank,
    CarryOver,
    GameName,
    InWindow,
    Jobs,
    MoveTime,
    Out,
    Pace,
    RulesFile,
    Seed,
)
from referee.games import find_game
from referee.tournament.config.plan import Overrides, plan_friendly
from referee.tournament.config.schema import MAX_GAMES
from referee.tournament.play_friendly import play_friendly
from referee.tournament.session import RunOptions
from referee.tournament.settings import Plan
from referee.views.exports.results_json import series_json
from referee.views.terminal.console import print_text, tell
from referee.views.terminal.keyboard import TerminalKeyboard
from referee.views.terminal.report import print_friendly_report
from referee.views.terminal.reporter import TerminalReporter
from referee.views.window.link import open_window
from referee.views.window.playing import WindowSeat, asks_to_swap


def play(
    first: Annotated[
        str, typer.Argument(metavar="A", help="A file, a folder, or a built-in bot. Moves first.")
    ],
    second: Annotated[
        str,
        typer.Argument(
            metavar="B", help="Such as reference:depth=2. Either may be human or attach."
        ),
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Colours alternate.")
    ] = 1,
    move_time: MoveTime = None,
    bank: Bank = None,
    carry_over: CarryOver = False,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Any other of the [limits], like memory_mb=256."),
    ] = None,
    opening: Annotated[
        str | None,
        typer.Option(metavar="MOVES", help='Start every game here, like f5d6c3 or "e4 e5 Nf3".'),
    ] = None,
    game: GameName = None,
    rules: RulesFile = None,
    jobs: Jobs = None,
    seed: Seed = None,
    pace: Pace = 0,
    out: Out = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game records.")] = False,
    in_window: InWindow = False,
) -> None:
    """Play friendly games between two bots."""
    overrides = Overrides(game, None, seed, move_time, bank, carry_over, tuple(limit or ()))
    plan = plan_friendly((first, second), games, opening, rules, overrides)
    reporter, options = TerminalReporter(errors=as_json), RunOptions(out, jobs=jobs, pace=pace)
    try:
        if not in_window:
            _play(plan, options, reporter, as_json)
            return
        with open_window(find_game(plan.settings.game)) as window:
            while True:
                seat = WindowSeat(window, TerminalKeyboard(reporter.console), games, pace)
                reporter.keyboard = reporter.spectator = seat
                seated = plan.swapped() if asks_to_swap(window, plan) else plan
                _play(seated, options, reporter, as_json)
                tell("Close the window to leave.")
                if not seat.asks_for_more():
                    return
                plan = plan_friendly((first, second), games, opening, rules, overrides)
                options = options._replace(out=None)
    except Quit:
        tell("You left the game.")


def _play(plan: Plan, options: RunOptions, reporter: TerminalReporter, as_json: bool) -> None:
    console = reporter.console
    with play_friendly(plan, options, reporter) as contest:
        if as_json:
            print(json.dumps(series_json(contest)), flush=True)
        else:
            print_friendly_report(contest, console)
    print_text(console, f"Seed {plan.settings.seed}. Results are in {contest.store.folder}")
    if console.is_interactive:
        print_text(console, "To step through the last game: referee replay", "grey50")
