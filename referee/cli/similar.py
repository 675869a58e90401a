"""The command that looks for copied entries."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from referee.arena.hosts import usable_cores
from referee.cli.playing import GameName, Jobs, MoveTime
from referee.cli.venue import try_machine
from referee.course.workbench import open_workbench
from referee.errors import InputError, require_extra
from referee.execution.pool import LocalPool
from referee.text import counted, printable
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.config.schema import MAX_SEED
from referee.tournament.results.folders import default_results, is_results
from referee.tournament.settings import Plan
from referee.views.terminal.console import console_for, progress_bar, tell


def similar(
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help="A folder of bots, or a tournament file.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The report, in place of TARGET.similar.html."),
    ] = None,
    source_only: Annotated[
        bool, typer.Option("--source-only", help="Compare the source, and run no bot.")
    ] = False,
    starter: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Code that you handed out, to discount. Repeatable."),
    ] = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=500, help="How many pairs to show.")
    ] = 15,
    positions: Annotated[
        int, typer.Option(metavar="N", min=8, max=500, help="How many to ask each bot.")
    ] = 24,
    game: GameName = None,
    move_time: MoveTime = None,
    jobs: Jobs = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=MAX_SEED, help="Fixes the positions.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Rank pairs of entries by alike source and moves. It advises, and never rules."""
    require_extra("similarity", "copydetect", "referee similar")
    if is_results(target):
        raise InputError(f"{target} holds results. Give the folder of bots or the tournament file.")
    plan = plan_tournament(target, Overrides(game=game, seed=seed, move_time=move_time))
    report = out or default_results(target).with_suffix(".similar.html")
    _check_report_path(report, plan)
    for path in starter or ():
        if not path.exists():
            raise InputError(f"--starter: {path} does not exist.")
    for note in plan.notes:
        tell(note)

    from referee.course.similarity.ranking import Comparison
    from referee.views.exports.course_json import findings_json
    from referee.views.html.similarity import similarity_page
    from referee.views.terminal.course.similarity import print_ranking

    with _progress("Reading", "bots") as on_progress:
        comparison = Comparison(plan, starter or (), on_progress)
    if not source_only:
        players, limits = comparison.players, plan.settings.limits
        with open_workbench(plan) as bench, LocalPool(jobs or len(usable_cores())) as pool:
            try_machine(pool, limits, players, for_practice=True)
            minutes = ceil(len(players) * positions * limits.move_time / pool.capacity / 60)
            tell(
                f"Asking {len(players)} bots for {positions} moves each, {pool.capacity} at a "
                f"time: up to {counted(minutes, 'minute')} of thinking. --source-only skips this."
            )
            with _progress("Asking", "moves") as on_progress:
                comparison.ask_moves(bench, pool, positions, on_progress)
    findings = comparison.findings(top)
    if as_json:
        print(json.dumps(findings_json(findings) | {"report": str(report)}))
    else:
        print_ranking(findings, console_for())
    report.write_text(similarity_page(findings), encoding="utf-8", errors="replace")
    if not as_json:
        console_for().print(printable(f"The evidence is in {report}"), style="bold", soft_wrap=True)


def _check_report_path(report: Path, plan: Plan) -> None:
    """Before the long work. With this suffix, the report is never taken for an entry."""
    if report.suffix.lower() != ".html" or report.is_dir():
        raise InputError(f"{report} cannot be the report. Give --out a file that ends in .html.")
    if not report.parent.is_dir():
        raise InputError(f"There is no folder {report.parent}. Make it, or change --out.")
    place = report.resolve()
    for entry in plan.entries:
        if place.is_relative_to(entry.source.resolve()):
            raise InputError(f"{report} would become part of the entry {entry.id}. Change --out.")


@contextmanager
def _progress(doing: str, things: str) -> Iterator[Callable[[int, int], None]]:
    with progress_bar(doing, things) as bar:
        task = bar.add_task("", total=None)

        def on_progress(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if bar.disable and done % 100 == 0:
                bar.console.print(f"{doing}: {done} of {total} {things}")

        yield on_progress
