"""What a format's view gives the front page, and a match as any of them may draw it."""

from typing import Any, NamedTuple

from referee.formats.match import Decider, Match
from referee.text import halves
from referee.views.html.site.index import Profile, SiteIndex


class FormatView(NamedTuple):
    template: str
    values: dict[str, Any]  # the template reads them as `view.values`
    featured_title: str
    featured: list[int]  # the games whose last positions are shown


class Side(NamedTuple):
    profile: Profile | None
    points: str
    has_won: bool
    has_lost: bool


class MatchCard(NamedTuple):
    title: str
    round: str
    sides: list[Side]
    is_decided: bool
    note: str  # what decided it, if points did not
    outcome: str
    first_game: int | None


def match_card(site: SiteIndex, match: Match) -> MatchCard:
    sides = [
        Side(
            site.profiles[entry] if entry else None,
            halves(points) if match.results else "",
            has_won=entry is not None and entry == match.winner,
            has_lost=entry in match.losers,
        )
        for entry, points in zip(match.entries, match.points, strict=True)
    ]
    first_game = next(iter(site.game_ids(match)), None)
    is_decided = match.decided_by is not None
    note = _note(site, match)
    return MatchCard(
        match.title, match.round, sides, is_decided, note, site.outcome(match), first_game
    )


def _note(site: SiteIndex, match: Match) -> str:
    if match.decided_by is Decider.SCORE:
        return f"{max(match.score)}-{min(match.score)} on {site.contest.game.score_unit}"
    if match.decided_by is None:
        return "under way" if match.results else ""
    notes = {Decider.POINTS: "", Decider.EXTRA_PAIRS: "after extra pairs", Decider.LOT: "by lot"}
    return notes.get(match.decided_by, match.decided_by.value)
