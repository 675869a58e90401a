"""`referee similar`: reads every entry's source, asks for its moves, and ranks the pairs."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.entries import Entry
from referee.errors import InputError, require_extra
from referee.reporter import Reporter
from referee.text import counted, one_line
from referee.tournament import Plan
from referee.tournament.config.plan import Overrides, read_target
from referee.tournament.results.folders import default_results, is_results
from referee.tournament.workbench import open_practice

if TYPE_CHECKING:
    from referee.submissions.similarity.ranking import Findings


class SimilarOptions(NamedTuple):
    out: Path | None
    starters: Sequence[Path]
    positions: int  # with 0, no bot is run
    top: int
    jobs: int | None
    against: Sequence[Path] = ()  # earlier years
    trust: bool = False


def compare_entries(
    target: Path, overrides: Overrides, options: SimilarOptions, reporter: Reporter
) -> tuple["Findings", Path]:
    """With the place for the report."""
    require_extra("similarity", "copydetect", "referee similar")
    plan = _read(target, overrides, least_entries=1 if options.against else 2)
    earlier = _earlier_entries(options.against, plan, reporter)
    everyone = replace(plan, entries=(*plan.entries, *earlier))
    report = options.out or default_results(target).with_suffix(".similar.html")
    _check_report_path(report, everyone)
    for path in options.starters:
        if not path.exists():
            raise InputError(f"--starter: {path} does not exist.")
    reporter.tell(*plan.notes)

    from referee.submissions.similarity.ranking import Similarities

    with reporter.counting("Reading", "bots") as on_progress:
        comparison = Similarities(plan, options.starters, on_progress, earlier)
    if options.positions and not plan.settings.openings.may_join:
        reporter.tell("These bots cannot join a game in the middle, so only source is compared.")
    elif positions := options.positions:
        players, move_time = comparison.players, plan.settings.limits.move_time
        practice = open_practice(everyone, options.jobs, reporter, players, options.trust)
        with practice as (bench, pool):
            minutes = ceil(len(players) * positions * move_time / pool.capacity / 60)
            reporter.tell(
                f"Asking {len(players)} bots for {positions} moves each, {pool.capacity} at a "
                f"time: up to {counted(minutes, 'minute')} of thinking. --source-only skips this."
            )
            with reporter.counting("Asking", "moves") as on_progress:
                comparison.ask_moves(bench, pool, positions, on_progress)
    return comparison.findings(options.top), report


def _read(target: Path, overrides: Overrides, least_entries: int, only_bots: bool = False) -> Plan:
    if is_results(target):
        raise InputError(f"{target} holds results. Give the folder of bots or the tournament file.")
    _, plan = read_target(target, overrides, least_entries, only_bots)
    return plan


def _earlier_entries(years: Sequence[Path], plan: Plan, reporter: Reporter) -> list[Entry]:
    """Each id ends in its folder's name, since the same ids recur from year to year."""
    own = {entry.source.resolve() for entry in plan.entries}
    names = [year.resolve().name.removesuffix(".toml") for year in years]
    earlier: dict[Path, Entry] = {}
    for year, name in zip(years, names, strict=True):
        try:
            old = _read(year, Overrides(game=plan.settings.game), least_entries=1, only_bots=True)
        except InputError as error:
            raise InputError(f"--against: {error}") from None
        label = one_line(name if names.count(name) == 1 else year.as_posix())
        reporter.tell(*(f"{label}: {note}" for note in old.notes))
        bots = {entry.source.resolve(): entry for entry in old.entries if not entry.built_in}
        if bots.keys() <= own:
            raise InputError(f"--against: {year} has no bots but this class's. Give another year.")
        for source in (source for source in bots if source not in own):
            earlier.setdefault(source, replace(bots[source], id=f"{bots[source].id} ({label})"))
    return list(earlier.values())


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
