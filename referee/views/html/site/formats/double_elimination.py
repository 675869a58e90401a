"""A double elimination: the grand final, and each of the two brackets as columns of rounds."""

from collections.abc import Sequence

from referee.formats.double_elimination import DoubleElimination
from referee.formats.match import Match
from referee.views.html.site.formats.base import FormatView, MatchCard, match_card
from referee.views.html.site.index import SiteIndex


def double_elimination_view(site: SiteIndex, bracket: DoubleElimination) -> FormatView:
    def cards(rounds: Sequence[Sequence[Match]]) -> list[list[MatchCard]]:
        drawn = ([m for m in matches if not m.is_idle] for matches in rounds)
        return [[match_card(site, match) for match in matches] for matches in drawn if matches]

    brackets = {
        "Grand final": cards([[match] for match in bracket.finals]),
        "Winners' bracket": cards(bracket.winners),
        "Losers' bracket": cards(bracket.losers),
    }
    final = [game for match in bracket.finals for game in site.game_ids(match)]
    template = "site/formats/double_elimination.html"
    return FormatView(template, {"brackets": brackets}, "Watch the grand final", final)
