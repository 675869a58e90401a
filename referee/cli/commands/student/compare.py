import json
from typing import Annotated

import typer

from referee.cli.options import (
    Adjudicate,
    AsJson,
    Bank,
    Book,
    CarryOver,
    Cluster,
    Fresh,
    GameName,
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
from referee.cli.status import CHECK_FAILED
from referee.formats.series.comparison import SequentialMatch, Verdict
from referee.tournament.config.plan import Overrides
from referee.tournament.config.schema import MARGINS, MAX_GAMES
from referee.tournament.series.plan import USUAL_MARGIN, SeriesOptions, most_games
from referee.tournament.series.play import play_friendly
from referee.tournament.session import RunOptions
from referee.views.exports.results_json import comparison_json
from referee.views.terminal.console import print_text
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.series import print_friendly_report


def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot that you hope is better.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The one to beat.")],
    margin: Annotated[
        float,
        typer.Option(
            metavar="ELO",
            min=MARGINS[0],
            max=MARGINS[1],
            help="The gain to look for. Half of it takes four times the games.",
        ),
    ] = USUAL_MARGIN,
    max_games: Annotated[
        int | None,
        typer.Option(metavar="N", min=2, max=MAX_GAMES, help="Stop here, even if it is not sure."),
    ] = None,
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
    cluster: Cluster = None,
    seed: Seed = None,
    pace: Pace = 0,
    out: Out = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Play until it is sure whether NEW is stronger than OLD. The same command resumes it."""
    overrides = Overrides(
        game=game,
        seed=seed,
        move_time=move_time,
        bank=bank,
        carry_over=carry_over,
        limit=limit,
        adjudicate=adjudicate,
    )
    series = SeriesOptions(
        most_games(margin, max_games), opening, position, book, odds, keep_alive, margin
    )
    reporter, options = (
        TerminalReporter(errors=as_json),
        RunOptions(out, fresh, jobs, cluster, pace),
    )
    with play_friendly((new, old), series, rules, overrides, options, reporter) as contest:
        comparison, console = contest.format, reporter.console
        assert isinstance(comparison, SequentialMatch)
        if as_json:
            print(json.dumps(comparison_json(contest)), flush=True)
        else:
            print_friendly_report(contest, console)
    if comparison.verdict is Verdict.UNDECIDED and not comparison.has_given_up:
        more = min(2 * contest.settings.games, MAX_GAMES)
        print_text(console, f"To go on, run it again with: --max-games {more}")
    print_text(console, f"Results are in {contest.store.folder}", "grey50")
    raise typer.Exit(0 if comparison.verdict is Verdict.STRONGER else CHECK_FAILED)
