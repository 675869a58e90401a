"""The command that marks each entry."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.playing import Fresh, GameName, Jobs, MoveTime, Seed, Target, play_out
from referee.cli.venue import Cluster, compile_built_ins, prepared
from referee.course.grading.marks import mark_entries
from referee.course.grading.plan import plan_grading, try_ladder
from referee.course.grading.rulings import carry_replacements, disqualified_in
from referee.entries.tools import require_tools
from referee.errors import InputError
from referee.execution.pool import LocalPool
from referee.text import counted, printable
from referee.tournament.config.plan import Overrides
from referee.tournament.config.settings_file import read_rules
from referee.tournament.results.folders import default_results, existing_results, is_results
from referee.tournament.settings import GRADING
from referee.views.terminal.console import console_for, tell
from referee.views.terminal.course.grades import FEEDBACK, SHEET, print_grades, write_grades


def grade(
    target: Target,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="In place of TARGET.grades.")
    ] = None,
    game: GameName = None,
    move_time: MoveTime = None,
    jobs: Jobs = None,
    seed: Seed = None,
    fresh: Fresh = False,
    cluster: Cluster = None,
) -> None:
    """Mark each entry against benchmark bots. The same command again resumes it."""
    overrides = Overrides(game=game, seed=seed, move_time=move_time)
    if not is_results(target):
        plan, folder = plan_grading(target, overrides), out or default_results(target, "grades")
    elif fresh or out or overrides != Overrides() or read_rules(target).format != GRADING:
        raise InputError(f"{target} holds results. Give the folder of bots or the tournament file.")
    else:
        plan, folder = None, target
    console = console_for()
    if plan and plan.settings.benchmarks[1:] and (fresh or not is_results(folder)):
        with LocalPool(1) as trial:
            benchmarks = plan.entries[-len(plan.settings.benchmarks) :]
            require_tools(benchmarks)
            compile_built_ins(trial, benchmarks, plan.settings.limits)
            try_ladder(plan, trial)
    tournament = existing_results(target if plan else target.resolve().with_suffix(".results"))
    if not fresh:  # first, or a bot that was mended in its own folder would be refused as edited
        _follow_replacements(tournament, folder)
    with prepared(folder, plan, fresh, jobs, cluster=cluster) as (contest, pool):
        _follow_replacements(tournament, folder)
        contest.refresh()
        if not contest.format.finished:
            games = counted(sum(contest.format.games_left()), "game")
            console.print(f"Grading {contest.settings.name}: up to {games} to play", style="bold")
            play_out(contest, pool, 0, console, cluster=cluster)
            console.print()
        marks = mark_entries(contest, disqualified_in(tournament) if tournament else set())
        print_grades(contest, write_grades(contest, marks, tell), console)
    console.print(printable(f"The sheet is {folder / SHEET}"), soft_wrap=True)
    console.print(printable(f"A page for each entry is in {folder / FEEDBACK}"), soft_wrap=True)


def _follow_replacements(tournament: Path | None, grades: Path) -> None:
    if tournament and is_results(grades):
        for entry in carry_replacements(tournament, grades):
            tell(f"{entry} is graded with the bot that replaced it in {tournament}.")
