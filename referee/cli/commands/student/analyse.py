import json
from typing import Annotated

from typer import Option

from referee.cli.options import AsJson, ResultsOrLast, game_argument
from referee.practice.analysis.judging import USUAL_DEPTH
from referee.practice.analysis.saved import analysed
from referee.tournament import open_contest
from referee.tournament.results.folders import last_played
from referee.views.analysis import analysis_json, turning_point
from referee.views.terminal.console import console_for
from referee.views.terminal.reporter import TerminalReporter
from referee.views.terminal.student.analysis import print_analysis


def analyse(
    results: ResultsOrLast = None,
    game: Annotated[int | None, game_argument("every game")] = None,
    depth: Annotated[
        int | None,
        Option(
            metavar="N",
            min=2,
            max=24,
            help=f"How far to look: by default {USUAL_DEPTH} in Reversi and chess, and elsewhere "
            "as far as is quick. In Reversi, the last N + 6 moves are exact.",
        ),
    ] = None,
    engine: Annotated[
        str | None, Option(metavar="PATH", help="For chess: a UCI engine, in place of stockfish.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Judge each move, and find the one that lost the game."""
    console, reports = console_for(), []
    with open_contest(results or last_played()) as contest:
        game_ids = [game] if game else sorted(contest.game_ids.values())
        for stored, analysis in analysed(contest, game_ids, TerminalReporter(), depth, engine):
            if as_json:
                reports.append(analysis_json(contest, stored, analysis))
            elif len(game_ids) == 1:
                print_analysis(contest, stored, analysis, console)
            else:
                sentence = turning_point(contest, stored, analysis)
                console.print(f"Game {stored.id}: {sentence}", soft_wrap=True)
    if as_json:
        print(json.dumps(reports[0] if game else reports))
    elif not game_ids:
        console.print("No game has finished yet.")
