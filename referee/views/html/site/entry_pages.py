"""A page for each entry, with its games match by match. A long list goes on to further pages."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from referee.arena.verdicts import WHAT_IT_DID
from referee.formats import Match
from referee.tournament import GameSummary
from referee.views.html.site.folder import File
from referee.views.html.site.index import EntryPage, SiteIndex
from referee.views.ratings import LEGEND

GAMES_ON_A_PAGE = 200
_RESULTS = {1: "won", 0.5: "drew", 0: "lost"}


class _Heading(NamedTuple):
    title: str
    opponent: EntryPage | None
    outcome: str
    is_superseded: bool


class _Row(NamedTuple):
    """A game from one entry's side."""

    id: int
    color: str
    result: str
    score: tuple[int, int]
    forfeit: str
    how: str


_Listing = list[tuple[_Heading, _Row | None]]  # a match with no games still has its heading


def entry_files(site: SiteIndex) -> Iterator[File]:
    for entry, listing in _listings(site).items():
        profile = site.profiles[entry]
        starts = range(0, len(listing) or 1, GAMES_ON_A_PAGE)
        pages = [profile.page]
        pages += [f"entries/{profile.number}-{n}.html" for n in range(2, len(starts) + 1)]
        for index, start in enumerate(starts):
            groups = groupby(listing[start : start + GAMES_ON_A_PAGE], key=lambda item: item[0])
            matches = [(heading, [row for _, row in items if row]) for heading, items in groups]
            values = {"profile": profile, "matches": matches, "pages": pages, "index": index}
            yield (
                pages[index],
                site.render("entry.html", root="../", rating_legend=LEGEND, **values),
            )


def _listings(site: SiteIndex) -> dict[str, _Listing]:
    contest = site.contest
    listings: dict[str, _Listing] = {entry: [] for entry in site.profiles}
    games = {game.id: game for game in contest.store.summaries()}
    for match in contest.format.matches():
        outcome, played = site.outcome(match), [games[n] for n in site.game_ids(match)]
        for entry in set(filter(None, match.entries)):
            heading = _Heading(match.title, _opponent(site, match, entry), outcome, False)
            rows: list[_Row | None] = [_row(site, game, entry) for game in played]
            listings[entry] += [(heading, row) for row in rows or [None]]
    superseded = [game for game in games.values() if contest.is_superseded(game.id)]
    for game in sorted(superseded, key=lambda game: game.result.fixture.match):
        fixture = game.result.fixture
        for entry, other in {fixture.first: fixture.second, fixture.second: fixture.first}.items():
            heading = _Heading(contest.title(fixture.match), site.profiles[other], "", True)
            listings[entry].append((heading, _row(site, game, entry)))
    return listings


def _opponent(site: SiteIndex, match: Match, entry: str) -> EntryPage | None:
    other = match.opponent_of(entry)
    return site.profiles[other] if other else None


def _row(site: SiteIndex, game: GameSummary, entry: str) -> _Row:
    result = game.result
    seat = int(result.fixture.first != entry)
    forfeit = ""
    if any(game.at_fault):
        forfeit = ("" if game.at_fault[seat] else "opponent ") + WHAT_IT_DID[game.ending]
    score = result.score[seat], result.score[1 - seat]
    color = site.contest.game.colors[seat]
    return _Row(game.id, color, _RESULTS[result.points[seat]], score, forfeit, game.reason)
