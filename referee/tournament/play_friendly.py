"""`referee play`: a series between two bots, and what it says of their strength."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from statistics import fmean

from referee.errors import InputError
from referee.text import quoted
from referee.tournament.contest import Contest
from referee.tournament.results.folders import is_results, new_friendly_folder, remember_played
from referee.tournament.results.stored_game import StoredGame
from referee.tournament.session import RunOptions, RunReporter, open_run
from referee.tournament.settings import Plan


@contextmanager
def play_friendly(plan: Plan, options: RunOptions, reporter: RunReporter) -> Iterator[Contest]:
    if options.out and is_results(options.out):
        raise InputError(
            f"{options.out} already holds results. Choose another --out, "
            f"or finish those games with: {quoted('referee', 'run', options.out)}"
        )
    with open_run(options.out or new_friendly_folder(), plan, options, reporter) as session:
        remember_played(session.contest.store.folder)
        session.play()
        yield session.contest


def distinct_pairs(games: Iterable[StoredGame]) -> list[float]:
    """The first entry's share of each. A pair that only repeats another is no new evidence."""
    pairs: dict[tuple[str, int], list[StoredGame]] = {}
    for game in sorted(games, key=lambda game: game.fixture.number):
        pairs.setdefault(game.fixture.pair, []).append(game)
    shares = {
        tuple(tuple(game.record.all_moves) for game in pair): fmean(
            game.summary.result.points[game.fixture.number % 2] for game in pair
        )
        for pair in pairs.values()
        if len(pair) == 2
    }
    return list(shares.values())
