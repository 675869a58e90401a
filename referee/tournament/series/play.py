"""Plays a friendly or a comparison, or goes on with one that the same bots began."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from referee.entries.books import BLOCK
from referee.places import cache_folder
from referee.text import counted
from referee.tournament.contest import Contest
from referee.tournament.results.encoding import encode
from referee.tournament.results.folders import new_friendly_folder, remember_played
from referee.tournament.session import RunOptions, RunReporter, open_run
from referee.tournament.settings import Plan


@contextmanager
def play_friendly(plan: Plan, options: RunOptions, reporter: RunReporter) -> Iterator[Contest]:
    folder = options.out or (_own_folder(plan) if plan.settings.margin else new_friendly_folder())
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
    first = plan.settings.first_setup
    settings = replace(plan.settings, games=0, drawn=(first,)).with_book(plan.settings.book[:BLOCK])
    bots = [(entry.id, entry.digest, entry.program, entry.options) for entry in plan.entries]
    key = hashlib.sha256(encode([settings, bots]).encode()).hexdigest()
    return cache_folder() / "games" / f"compare-{key[:12]}"
