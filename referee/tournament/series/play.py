"""Plays a friendly or a comparison, or goes on with one that the same bots began."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from referee.entries.books import BLOCK
from referee.places import cache_folder
from referee.text import counted
from referee.tournament.config.plan import Overrides
from referee.tournament.contest import Contest
from referee.tournament.openings import Openings
from referee.tournament.results.encoding import encode
from referee.tournament.results.folders import new_friendly_folder, remember_played
from referee.tournament.series.plan import SeriesOptions, plan_friendly
from referee.tournament.session import RunOptions, RunReporter, open_run
from referee.tournament.settings import Plan


@contextmanager
def play_friendly(
    bots: Sequence[str],
    series: SeriesOptions,
    overrides: Overrides,
    options: RunOptions,
    reporter: RunReporter,
) -> Iterator[Contest]:
    earlier = None if options.fresh else options.out
    plan = reporter.seat(plan_friendly(bots, series, overrides, earlier))
    is_found_again = plan.settings.kind.ends_when_sure
    folder = options.out or (_own_folder(plan) if is_found_again else new_friendly_folder())
    with open_run(folder, plan, options, reporter) as session:
        contest = session.contest
        remember_played(folder)
        if contest.format.finished:
            reporter.tell("These games were played before. To play them again, add --fresh.")
        else:
            if contest.game_ids:
                reporter.tell(f"Going on after {counted(len(contest.game_ids), 'game')}.")
            session.play()
        yield contest


def _own_folder(plan: Plan) -> Path:
    """Named by all that it compares, so the same command resumes it and an edit starts afresh."""
    openings = Openings(plan.settings.openings.book[:BLOCK], plan.settings.openings.drawn[:1])
    settings = replace(plan.settings, games=0, openings=openings)
    bots = [(entry.id, entry.digest, entry.program, entry.options) for entry in plan.entries]
    key = hashlib.sha256(encode([settings, bots]).encode()).hexdigest()
    return cache_folder() / "games" / f"compare-{key[:12]}"
