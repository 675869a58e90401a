"""The commands that play games."""

import json
import secrets
from collections.abc import Iterator
from contextlib import closing, nullcontext
from itertools import chain, takewhile
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from referee.cli.reading import HideAuthors, InWindow, for_the_class
from referee.cli.status import INTERRUPTED
from referee.cli.venue import Cluster, games_at_a_time, notes, prepared
from referee.errors import InputError, MachineError
from referee.execution.executor import Executor
from referee.execution.in_process import InProcess
from referee.execution.progress import RunProgress
from referee.formats import TOURNAMENT_FORMATS
from referee.games import find_game
from referee.text import counted, printable, quoted
from referee.tournament.config.plan import Overrides, plan_friendly, plan_tournament
from referee.tournament.config.schema import MAX_SECONDS, MAX_SEED, MIN_MOVE_TIME
from referee.tournament.config.settings_file import read_rules
from referee.tournament.contest import Contest
from referee.tournament.forecast import forecast
from referee.tournament.results.folders import (
    default_results,
    existing_results,
    is_results,
    new_friendly_folder,
)
from referee.tournament.resume import has_rulings
from referee.tournament.runner import Runner
from referee.views.exports.results_json import game_json
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.forecast import print_forecast
from referee.views.terminal.keyboard import TerminalKeyboard
from referee.views.terminal.live.screen import show, tell_as_they_end
from referee.views.terminal.report import print_final_report, print_friendly_report, print_standings
from referee.views.window.link import open_window
from referee.views.window.playing import WindowSeat, ask_who_starts

Target = Annotated[
    Path, typer.Argument(metavar="TARGET", help="A folder of bots, or a tournament file.")
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start again. The old results are renamed.")]
MoveTime = Annotated[
    float | None,
    typer.Option(
        metavar="S",
        min=MIN_MOVE_TIME,
        max=MAX_SECONDS,
        help="Seconds a move, in place of 1.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", min=1, max=1024, help="Games at a time, in place of one a core."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=0, max=MAX_SEED, help="Fixes the draw, openings and bots' seeds."
    ),
]
Pace = Annotated[
    float,
    typer.Option(
        metavar="S",
        min=0,
        max=60,
        help="Show each move for at least this long. No clock changes.",
    ),
]
RulesFile = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="Take the game and limits from a tournament."),
]
GameName = Annotated[
    str | None,
    typer.Option("--game", metavar="G", help="Such as chess, unless the bots or the rules say."),
]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for the results.")]


def run(
    target: Target,
    out: Out = None,
    format_name: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help=f"One of: {', '.join(TOURNAMENT_FORMATS)}."),
    ] = None,
    game: GameName = None,
    move_time: MoveTime = None,
    jobs: Jobs = None,
    seed: Seed = None,
    pace: Pace = 0,
    fresh: Fresh = False,
    cluster: Cluster = None,
    hide_authors: HideAuthors = False,
    stop_after_league: Annotated[
        bool, typer.Option("--stop-after-league", help="Leave a league's knockout for later.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the entries, games and time, and play nothing.")
    ] = False,
) -> None:
    """Play a tournament. The same command again resumes it."""
    overrides = Overrides(game=game, format=format_name, seed=seed, move_time=move_time)
    if is_results(target):
        if fresh or out or overrides != Overrides():
            raise InputError(
                f"{target} holds results, which can only go on as they were started. "
                "To change anything, run the folder of bots or the tournament file."
            )
        plan, folder = None, target
    else:
        plan = plan_tournament(target, overrides)
        folder = out or default_results(target)
        usual = existing_results(target)
        if usual and not is_results(folder) and has_rulings(usual):
            tell(f"The rulings in {usual} do not apply to results in {folder}.")
    console = console_for()
    if (
        stop_after_league
        and (plan.settings if plan else read_rules(folder)).format != "league-knockout"
    ):
        raise InputError('--stop-after-league goes with the format "league-knockout".')
    if dry_run:
        for note in plan.notes if plan else ():
            tell(note)
        print_forecast(forecast(folder, plan, fresh), games_at_a_time(jobs, cluster), pace, console)
        return
    names = for_the_class(hide_authors)
    with prepared(folder, plan, fresh, jobs, names, cluster) as (contest, pool):
        if contest.format.finished:
            tell("This tournament has finished. To play it again, add --fresh.")
        else:
            played = len(contest.game_ids)
            resumed = f", resuming after {counted(played, 'game')}" if played else ""
            entries = counted(len(contest.entries), "entry", "entries")
            console.print(f"{contest.settings.name}: {entries}{resumed}", style="bold")
            play_out(contest, pool, pace, console, stop_after_league, cluster)
        console.print()
        if contest.format.finished:
            print_final_report(contest, console)
        else:
            print_standings(contest, console)
            finals = quoted("referee", "run", folder, *(["--hide-authors"] if hide_authors else []))
            console.print(f"\nThe league is over. To play the knockout: {finals}", soft_wrap=True)
    console.print(printable(f"\nResults are in {folder}"), soft_wrap=True)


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
        int, typer.Option(metavar="N", min=1, max=100_000, help="Colours alternate.")
    ] = 1,
    move_time: MoveTime = None,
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
    if out and is_results(out):
        raise InputError(
            f"{out} already holds results. Choose another --out, "
            f"or finish those games with: {quoted('referee', 'run', out)}"
        )
    seed = secrets.randbelow(10**6) if seed is None else seed
    overrides = Overrides(game=game, seed=seed, move_time=move_time)
    plan = plan_friendly((first, second), games, opening, rules, overrides)
    console = console_for(errors=as_json)
    with open_window(find_game(plan.settings.game)) if in_window else nullcontext() as window:
        plan = ask_who_starts(window, plan) if window else plan
        folder = out or new_friendly_folder()
        with prepared(folder, plan, False, jobs) as (contest, pool):
            if window:
                seat = WindowSeat(window, TerminalKeyboard(console), games, pace)
                pool = InProcess(seat, seat)
            play_out(contest, pool, pace, console)
            if as_json:
                in_order = sorted(contest.store.games(), key=lambda stored: stored.fixture.number)
                print(json.dumps([game_json(stored) for stored in in_order]), flush=True)
            else:
                print_friendly_report(contest, console)
        console.print(printable(f"Seed {seed}. Results are in {folder}"), soft_wrap=True)
        if window:
            tell("Close the window to leave.")
            window.await_closing()


def play_out(
    contest: Contest,
    pool: Executor,
    pace: float,
    console: Console,
    stop_after_league: bool = False,
    cluster: str | None = None,
) -> None:
    has_guest = any(entry.program.guest for entry in contest.entries.values())
    needs_keyboard = has_guest and not isinstance(pool, InProcess)
    executor = InProcess(TerminalKeyboard(console)) if needs_keyboard else pool
    try:
        with closing(Runner(contest, executor, pace, stop_after_league).play()) as states:
            if isinstance(executor, InProcess) or not console.is_interactive:
                tell_as_they_end(contest, states, console)
            else:
                _show_while_there_are_workers(contest, states, executor, console)
    except KeyboardInterrupt:
        tell(f"Interrupted. {_how_to_resume(contest, cluster)}")
        raise typer.Exit(INTERRUPTED) from None
    except (MachineError, OSError) as error:
        raise MachineError(
            f"{error}\nNo bot is blamed. {_how_to_resume(contest, cluster)}"
        ) from error


def _show_while_there_are_workers(
    contest: Contest, states: Iterator[RunProgress], executor: Executor, console: Console
) -> None:
    """Without any, the screen gives way to the notes that say what is being waited for."""
    for live in states:
        if executor.capacity:
            with notes.held_back():
                rest = takewhile(lambda _: executor.capacity, states)
                show(contest, chain([live], rest), console)


def _how_to_resume(contest: Contest, cluster: str | None) -> str:
    where = ("--cluster", cluster) if cluster else ()
    command = quoted("referee", contest.settings.verb, contest.store.folder, *where)
    return f"Finished games are saved. To go on: {command}"
