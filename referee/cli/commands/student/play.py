import json
from typing import Annotated

import typer
from rich.console import Console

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
from referee.text import quoted
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MAX_GAMES
from referee.tournament.contest import Contest
from referee.tournament.series.plan import SeriesOptions
from referee.tournament.series.play import play_friendly
from referee.tournament.session import RunOptions
from referee.views.exports.results_json import series_json
from referee.views.terminal.console import print_text, tell
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.series import print_friendly_report
from referee.views.window.reporter import play_in_window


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
        game=game,
        seed=seed,
        move_time=move_time,
        bank=bank,
        carry_over=carry_over,
        limit=limit,
        adjudicate=adjudicate,
    )
    bots = first, second, *(others or ())
    series = SeriesOptions(games, opening, position, book, odds, keep_alive)
    options = RunOptions(out, fresh, jobs=jobs, pace=pace, listen=listen)

    def play_once(options: RunOptions, reporter: TerminalReporter) -> None:
        with play_friendly(bots, series, rules, overrides, options, reporter) as contest:
            if as_json:
                print(json.dumps(series_json(contest)), flush=True)
            else:
                print_friendly_report(contest, reporter.console)
        _print_ways_on(contest, reporter.console)

    try:
        if in_window:
            play_in_window(play_once, options, errors=as_json)
        else:
            play_once(options, TerminalReporter(errors=as_json))
    except Quit:
        tell("You left the game.")


def _print_ways_on(contest: Contest, console: Console) -> None:
    settings, folder = contest.settings, contest.store.folder
    print_text(console, f"Seed {settings.seed}. Results are in {folder}")
    if console.is_interactive:
        if settings.games > 1:
            more = quoted("--games", 2 * settings.games, "--out", folder)
            print_text(console, f"To play more, run it again with: {more}", "grey50")
        print_text(console, "To step through the last game: referee replay", "grey50")
