import json
from typing import Annotated

from rich.console import Console
from typer import Argument, Option

from referee.arena.guests import Quit
from referee.cli.flags import Flags, with_flags
from referee.cli.options import InWindow
from referee.text import quoted
from referee.tournament import Contest
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MAX_GAMES
from referee.tournament.series.plan import SeriesOptions
from referee.tournament.series.play import play_friendly
from referee.tournament.session import RunOptions
from referee.views.exports.results_json import series_json
from referee.views.terminal.console import print_text, tell
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.series import print_friendly_report
from referee.views.window.reporter import play_in_window


@with_flags(
    "move_time bank carry_over odds limit adjudicate opening events position book keep_alive "
    "game rules jobs seed pace out fresh"
)
def play(
    first: Annotated[
        str, Argument(metavar="A", help="A file, a folder, or a built-in bot. Moves first.")
    ],
    second: Annotated[
        str,
        Argument(
            metavar="B", help="Such as reference:depth=2. Either may be human, attach or remote."
        ),
    ],
    others: Annotated[
        list[str] | None,
        Argument(metavar="[C]...", help="For a gauntlet: A plays each of the others."),
    ] = None,
    games: Annotated[
        int, Option(metavar="N", min=1, max=MAX_GAMES, help="Against each. Colours alternate.")
    ] = 1,
    *,
    flags: Flags,
    as_json: Annotated[bool, Option("--json", help="Print the game records.")] = False,
    in_window: InWindow = False,
    listen: Annotated[
        str, Option(metavar="HOST:PORT", help="For a remote seat. By default, any free port.")
    ] = "",
) -> None:
    """Play friendly games. With the same --out, a larger --games adds to them."""
    overrides = flags.among(Overrides)
    bots = first, second, *(others or ())
    series = flags.among(SeriesOptions, games=games)
    options = flags.among(RunOptions, listen=listen)

    def play_once(options: RunOptions, reporter: TerminalReporter) -> None:
        with play_friendly(bots, series, overrides, options, reporter) as contest:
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
