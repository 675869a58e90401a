"""The command that shows where a game was lost."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Annotated

import typer

from referee.arena.hosts import usable_cores
from referee.cli.reading import Results, opened
from referee.cli.venue import compile_built_ins
from referee.course.analysis import (
    USUAL_DEPTH,
    Analysis,
    analyse_game,
    judge_of,
    save_analysis,
    saved_analysis,
)
from referee.execution.pool import LocalPool
from referee.games import PASS
from referee.tournament.contest import Contest
from referee.tournament.results.stored_game import StoredGame
from referee.views.analysis import turning_point
from referee.views.exports.course_json import analysis_json
from referee.views.terminal.console import console_for, progress_bar, tell
from referee.views.terminal.course.analysis import print_analysis

_GAMES_A_BATCH = 200


def analyse(
    results: Results,
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", min=1, max=2**62, help="Without it, every game."),
    ] = None,
    depth: Annotated[
        int,
        typer.Option(
            metavar="N", min=2, max=24, help="How far to look. The last N + 6 moves are exact."
        ),
    ] = USUAL_DEPTH,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Judge each move, and find the one that lost the game."""
    console, reports = console_for(), []
    with opened(results) as contest:
        game_ids = [game] if game else sorted(contest.game_ids.values())
        for stored, analysis in analysed(contest, game_ids, depth):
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


def analysed(
    contest: Contest, game_ids: Sequence[int], depth: int = USUAL_DEPTH
) -> Iterator[tuple[StoredGame, Analysis]]:
    """Each analysis is saved with the results, and one that is deep enough is used again."""
    for start in range(0, len(game_ids), _GAMES_A_BATCH):
        games = [contest.store.game(n) for n in game_ids[start : start + _GAMES_A_BATCH]]
        saved = {game.id: saved_analysis(contest.store, game) for game in games}
        known = {n: found for n, found in saved.items() if found and found.depth >= depth}
        if missing := [game for game in games if game.id not in known]:
            known |= _analyse_now(contest, missing, depth)
        yield from ((game, known[game.id]) for game in games)


def _analyse_now(contest: Contest, games: list[StoredGame], depth: int) -> dict[int, Analysis]:
    judge, is_abandoned, done, unsaved = judge_of(contest.game), Event(), {}, None
    with LocalPool(1) as pool:
        compile_built_ins(pool, [judge], contest.settings.limits)
    total = sum(move.move != PASS for game in games for move in game.record.moves)
    with (
        progress_bar("Analysing", "moves") as bar,
        ThreadPoolExecutor(len(usable_cores())) as cores,
    ):
        task = bar.add_task("", total=total)

        def on_move() -> None:
            if is_abandoned.is_set():
                raise InterruptedError
            bar.advance(task)

        def analyse_one(game: StoredGame) -> Analysis:
            return analyse_game(contest.game, game.record, judge, depth, on_move)

        try:
            for game, analysis in zip(games, cores.map(analyse_one, games), strict=True):
                done[game.id] = analysis
                try:
                    save_analysis(contest.store, game, analysis)
                except OSError as error:
                    unsaved = error
        finally:
            is_abandoned.set()
            cores.shutdown(cancel_futures=True)
    if unsaved:
        tell(f"The analysis cannot be saved in {contest.store.folder}: {unsaved.strerror}.")
    return done
