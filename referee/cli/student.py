"""The commands that help to write a bot."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from referee.arena.hosts import usable_cores
from referee.cli.playing import GameName, Jobs, RulesFile
from referee.cli.status import CHECK_FAILED
from referee.cli.venue import try_machine
from referee.course.check import CheckStatus, check_bots
from referee.course.new import create_bot, language_named
from referee.course.study import StudyError, StudyOptions, run_study
from referee.course.workbench import Workbench, open_workbench
from referee.entries.languages import LANGUAGES
from referee.entries.locate import built_ins
from referee.entries.options import parse_options
from referee.entries.tools import lacking_tools
from referee.errors import InputError
from referee.execution.executor import Executor
from referee.execution.pool import LocalPool
from referee.files.writing import set_aside
from referee.games import DEFAULT_GAME, find_game
from referee.text import printable, quoted
from referee.tournament.config.plan import plan_trial
from referee.tournament.config.schema import MAX_SECONDS, MIN_MOVE_TIME
from referee.tournament.settings import Plan
from referee.views.exports import study_report
from referee.views.exports.course_json import checkup_json
from referee.views.terminal.console import console_for, progress_bar, tell
from referee.views.terminal.course.checklist import print_check_table, print_checklist

_REPORT = "report.md"


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")],
    language: Annotated[
        str, typer.Option(metavar="L", help=f"One of: {', '.join(LANGUAGES)}.")
    ] = "python",
    game: Annotated[str, typer.Option(metavar="G", help="Such as chess.")] = DEFAULT_GAME,
) -> None:
    """Make a working bot in a new folder."""
    language = language_named(language)
    source = create_bot(name, language, game)
    is_taken = str(name) in (*built_ins(find_game(game)), "human", "attach")
    path = quoted(f"./{name}" if is_taken else name)
    print(printable(f"Made a bot. Edit {LANGUAGES[language].function} in {source}, then:"))
    print(f"  referee check {path}\n  referee play {path} sample\n  referee play human {path}")
    if problem := lacking_tools(language):
        tell(problem)


@contextmanager
def _workshop(plan: Plan, jobs: int | None) -> Iterator[tuple[Workbench, Executor]]:
    for note in plan.notes:
        tell(note)
    with open_workbench(plan) as bench, LocalPool(jobs or len(usable_cores())) as pool:
        try_machine(pool, plan.settings.limits, plan.entries, for_practice=True)
        yield bench, pool


def check(
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="One bot, many, or a tournament file.")
    ],
    game: GameName = None,
    rules: RulesFile = None,
    jobs: Jobs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Will it survive the contest?"""
    plan = plan_trial(bots, rules, game)
    progress = progress_bar("Checking", "games")
    with _workshop(plan, jobs) as (bench, pool), progress:
        task = progress.add_task("", total=None)

        def on_progress(done: int, total: int) -> None:
            progress.update(task, completed=done, total=total)
            if progress.disable and done % 50 == 0:
                progress.console.print(f"Played {done} of {total} games")

        checkups = check_bots(bench, plan.entries, pool, on_progress)
    if as_json:
        print(json.dumps(list(map(checkup_json, checkups))))
    elif len(checkups) == 1:
        print_checklist(checkups[0], bench.game, rules, console_for())
    else:
        print_check_table(checkups, bench.game, rules, console_for())
    if any(checkup.status is CheckStatus.FAILED for checkup in checkups):
        raise typer.Exit(CHECK_FAILED)


def study(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="It must obey the option `depth`.")],
    depth: Annotated[int, typer.Option(metavar="D", min=1, max=59, help="The depth to beat.")] = 2,
    max_depth: Annotated[
        int | None, typer.Option(metavar="N", max=60, help="The deepest to try, in place of D + 4.")
    ] = None,
    openings: Annotated[int, typer.Option(metavar="N", min=1, max=500, help="How many.")] = 4,
    compare: Annotated[
        str | None,
        typer.Option(metavar="OPTIONS", help="Also count nodes with these, like search=minimax."),
    ] = None,
    longest_move: Annotated[
        float,
        typer.Option(
            metavar="S", min=MIN_MOVE_TIME, max=MAX_SECONDS, help="Give up on a move after this."
        ),
    ] = 60,
    game: GameName = None,
    rules: RulesFile = None,
    jobs: Jobs = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="In place of NAME.study, for the report.")
    ] = None,
) -> None:
    """Play a bot against deeper versions of itself, and write a report."""
    if max_depth is not None and max_depth <= depth:
        raise InputError(f"--max-depth must be more than --depth, which is {depth}.")
    options = parse_options(compare) if compare else {}
    question = StudyOptions(depth, max_depth or depth + 4, openings, longest_move, options)
    plan = plan_trial([bot], rules, game)
    if len(plan.entries) > 1:
        raise InputError(f"{bot} stands for {len(plan.entries)} bots. Name one.")
    folder = out or Path(f"{plan.entries[0].id}.study")
    if folder.is_file():
        raise InputError(f"{folder} is a file. --out names a folder, for the report and its plot.")
    console = console_for()
    try:
        with _workshop(plan, jobs) as (bench, pool):
            result = run_study(bench, plan.entries[0], question, pool, console.print)
    except StudyError as error:
        console.print(str(error), style="red", soft_wrap=True)
        raise typer.Exit(CHECK_FAILED) from None
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (
        (_REPORT, study_report.markdown(result)),
        (study_report.PLOT_FILE, study_report.plot(result)),
    ):
        if (folder / name).exists():  # its author may have written in it
            tell(f"The old {name} is now {set_aside(folder / name)}")
        (folder / name).write_text(text, encoding="utf-8")
    console.print(f"\n{study_report.summary(result)}")
    console.print(printable(f"The report is {folder / _REPORT}"), style="bold", soft_wrap=True)
