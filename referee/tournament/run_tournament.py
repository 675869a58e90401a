"""`referee run`: starts or resumes a tournament, or says what that would take."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.arena.hosts import usable_cores
from referee.errors import InputError
from referee.reporter import Reporter
from referee.text import counted
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.config.settings_file import read_rules
from referee.tournament.contest import Contest
from referee.tournament.forecast import Forecast, forecast
from referee.tournament.on_cluster import open_cluster
from referee.tournament.results.folders import default_results, existing_results, is_results
from referee.tournament.resume import has_rulings
from referee.tournament.session import RunOptions, RunReporter, open_run
from referee.tournament.settings import Plan


@contextmanager
def run_tournament(
    target: Path, overrides: Overrides, options: RunOptions, reporter: RunReporter
) -> Iterator[Contest]:
    folder, plan = _folder_and_plan(target, overrides, options, reporter)
    with open_run(folder, plan, options, reporter) as session:
        contest = session.contest
        if contest.format.finished:
            reporter.tell("This tournament has finished. To play it again, add --fresh.")
        else:
            played = len(contest.game_ids)
            resumed = f", resuming after {counted(played, 'game')}" if played else ""
            entries = counted(len(contest.entries), "entry", "entries")
            reporter.begin(f"{contest.settings.name}: {entries}{resumed}")
            session.play()
        yield contest


def forecast_run(
    target: Path, overrides: Overrides, options: RunOptions, reporter: Reporter
) -> tuple[Forecast, int]:
    """With the number of games at a time."""
    folder, plan = _folder_and_plan(target, overrides, options, reporter)
    reporter.tell(*plan.notes if plan else ())
    expected = forecast(folder, plan, options.fresh)
    if options.cluster is None:
        return expected, options.jobs or len(usable_cores())
    with open_cluster(options.cluster, options.jobs, reporter) as workers:
        cores = workers.count_cores()
    if not cores:
        reporter.tell("The cluster has no usable worker yet. To plan for N cores, give --jobs N.")
    return expected, cores or options.jobs or 1


def _folder_and_plan(
    target: Path, overrides: Overrides, options: RunOptions, reporter: Reporter
) -> tuple[Path, Plan | None]:
    if not is_results(target):
        folder, plan = options.out or default_results(target), plan_tournament(target, overrides)
        usual = existing_results(target)
        if usual and not is_results(folder) and has_rulings(usual):
            reporter.tell(f"The rulings in {usual} do not apply to results in {folder}.")
    elif options.fresh or options.out or overrides != Overrides():
        raise InputError(
            f"{target} holds results, which can only go on as they were started. "
            "To change anything, run the folder of bots or the tournament file."
        )
    else:
        folder, plan = target, None
    if options.stop_after_league:
        settings = plan.settings if plan else read_rules(folder).settings
        if settings.format != "league-knockout":
            raise InputError('--stop-after-league goes with the format "league-knockout".')
    return folder, plan
