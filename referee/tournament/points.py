"""Each author's exam points. Whatever lists them asks here, so stale ones are always refused."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from referee.entries import Author
from referee.errors import InputError
from referee.text import quoted
from referee.tournament.changed_since_start import changes_in, listing
from referee.tournament.config.plan import Overrides, plan_tournament
from referee.tournament.contest import Contest
from referee.tournament.results.folders import is_results
from referee.tournament.results.store import Store
from referee.tournament.standings import Standing


@dataclass(frozen=True)
class Earner:
    author: Author
    entry: str
    points: float
    place: int | None = None


def earners_of(contest: Contest, target: Path) -> list[Earner]:
    """`target` is what the user named: the results, or the tournament."""
    if not contest.format.is_marked:
        raise InputError(f"{target} holds friendly games, which earn no points.")
    if not contest.format.has_podium:
        raise InputError(f"{target} holds grades. For their marks: referee points {quoted(target)}")
    _refuse_unamended(contest.store, target)
    if not contest.format.finished:
        raise InputError(
            "This tournament has not finished, so no one has points yet. "
            "Finish it with the same `referee run` command that started it."
        )
    return earners_in(contest.standings())


def earners_in(standings: Iterable[Standing]) -> list[Earner]:
    """An entry that names no author stands for itself. Built-in bots are not in the class."""
    return [
        Earner(author, row.entry.id, round(row.prize, 2), row.placing.place)
        for row in standings
        if row.prize or row.entry.authors or not row.entry.built_in
        for author in row.entry.authors or [Author(row.entry.name)]
    ]


def _refuse_unamended(store: Store, target: Path) -> None:
    """Someone who names the tournament, not its results, means its prizes and authors of today."""
    if is_results(target) or not target.exists():
        return
    changes = changes_in(store, plan_tournament(target, Overrides()))
    if labels := [change for change in changes if change.is_label]:
        lines = [
            f"{target} has changed since it was run:",
            *listing(labels),
            f"To take that over, with no game played:  referee amend {quoted(target)}",
            f"To go by what was run, give {quoted(store.folder)} in place of {quoted(target)}",
        ]
        raise InputError("\n".join(lines))
