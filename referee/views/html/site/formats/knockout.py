"""A knockout's bracket: a tree of the last rounds on a wide screen, and lists for the rest."""

from typing import NamedTuple

from referee.formats.knockout import Knockout, round_name
from referee.formats.match import Decider, Match
from referee.views.html.site.formats.base import FormatView, MatchCard, match_card
from referee.views.html.site.index import SiteIndex

_ROUNDS_IN_TREE = 4  # as many as fit on a projector
_ROUNDS_UNFOLDED = 3


class _Round(NamedTuple):
    name: str
    matches: list[MatchCard]
    is_in_tree: bool
    is_unfolded: bool


class _Branch(NamedTuple):
    match: MatchCard
    feeders: list["_Branch"]


def knockout_view(site: SiteIndex, knockout: Knockout) -> FormatView:
    first_in_tree = max(0, len(knockout.rounds) - _ROUNDS_IN_TREE)

    def branch(level: int, index: int) -> _Branch:
        before = knockout.rounds[level - 1] if level > first_in_tree else []
        feeders = [n for n in (2 * index, 2 * index + 1) if before and _is_drawn(before[n])]
        card = match_card(site, knockout.rounds[level][index])
        return _Branch(card, [branch(level - 1, n) for n in feeders])

    in_rounds = {match for matches in knockout.rounds for match in matches}
    values = {
        "tree": branch(len(knockout.rounds) - 1, 0),
        "rounds": [
            _Round(
                _heading(len(matches)),
                [match_card(site, match) for match in matches if _is_drawn(match)],
                level >= first_in_tree,
                0 <= knockout.current_round - level < _ROUNDS_UNFOLDED,
            )
            for level, matches in enumerate(knockout.rounds)
        ],
        "others": [match_card(site, m) for m in knockout.matches() if m not in in_rounds],
    }
    final = site.game_ids(knockout.final)
    return FormatView("site/formats/knockout.html", values, "Watch the final", final)


def _is_drawn(match: Match) -> bool:
    """A field of 65 has 63 byes, which would bury the one match of its first round."""
    return match.decided_by is not Decider.BYE


def _heading(matches: int) -> str:
    return round_name(matches).capitalize() + ("s" if matches in (2, 4) else "")
