import json
from typing import Annotated

import typer

from referee.arena.guests import Quit
from referee.cli.options import (
    Adjudicate,
    Bank,
    Book,
    CarryOver,
    Fresh,
    GameName,
    InWindow,
    Jobs,
    KeepAlive,
    Limit,
    MoveTime,
    Odds,
    Opening,
    Out,
    Pace,
    Position,
    RulesFile,
    Seed,
)
from referee.games import find_game
from referee.text import quoted
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MAX_GAMES
from referee.tournament.series.plan import SeriesOptions, plan_friendly
from referee.tournament.series.play import play_friendly
from referee.tournament.session import RunOptions
from referee.tournament.settings import Plan
from referee.views.exports.results_json import series_json
from referee.views.terminal.console import print_text, tell
from referee.views.terminal.keyboard import TerminalKeyboard, WaitingScreen
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.series import print_friendly_report
from referee.views.window.link import open_window
from referee.views.window.playing import WindowSeat, asks_to_swap


def play(
    first: Annotated[
        str, typer.Argument(metavar="A", help="A file, a folder, or a built-in bot. Moves first.")
    ],
    second: Annotated[
        str,
        typer.Argument(
            metavar="B", help="Such as reference:depth=2. Either may be human, attach or remote."
        ),
    ],
    others: Annotated[
        list[str] | None,
        typer.Argument(metavar="[C]...", help="For a gauntlet: A plays each of the others."),
    ] = None,
    games: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=MAX_GAMES, help="Against each. Colours alternate."),
    ] = 1,
    move_time: MoveTime = None,
    bank: Bank = None,
    carry_over: CarryOver = False,
    odds: Odds = 1,
    limit: Limit = None,
    adjudicate: Adjudicate = None,
    opening: Opening = None,
    position: Position = None,
    book: Book = None,
    keep_alive: KeepAlive = False,
    game: GameName = None,
    rules: RulesFile = None,
    jobs: Jobs = None,
    seed: Seed = None,
    pace: Pace = 0,
    out: Out = None,
    fresh: Fresh = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the game records.")] = False,
    in_window: InWindow = False,
    listen: Annotated[
        str, typer.Option(metavar="HOST:PORT", help="For a remote seat. By default, any free port.")
    ] = "",
) -> None:
    """Play friendly games. With the same --out, a larger --games adds to them."""
    overrides = Overrides(
        game, None, seed, move_time, bank, carry_over, tuple(limit or ()), adjudicate
    )
    bots = first, second, *(others or ())
    series = SeriesOptions(games, opening, position, book, odds, keep_alive)
    plan = plan_friendly(bots, series, rules, overrides, None if fresh else out)
    reporter = TerminalReporter(errors=as_json)
    options = RunOptions(out, fresh, jobs=jobs, pace=pace, listen=listen)
    try:
        if not in_window:
            if any(entry.program.guest == "remote" for entry in plan.entries):
                reporter.spectator = WaitingScreen(TerminalKeyboard(reporter.console))
            _play(plan, options, reporter, as_json)
            return
        with open_window(find_game(plan.settings.game)) as window:
            while True:
                seat = WindowSeat(
                    window, TerminalKeyboard(reporter.console), games * (len(bots) - 1), pace
                )
                reporter.keyboard = reporter.spectator = seat
                seated = plan.swapped() if asks_to_swap(window, plan) else plan
                _play(seated, options, reporter, as_json)
                tell("Close the window to leave.")
                if not seat.asks_for_more():
                    return
                plan = plan_friendly(bots, series, rules, overrides)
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
        if plan.settings.games > 1:
            more = quoted("--games", 2 * contest.settings.games, "--out", contest.store.folder)
            print_text(console, f"To play more, run it again with: {more}", "grey50")
        print_text(console, "To step through the last game: referee replay", "grey50")
