"""A double elimination: the grand final, and the two brackets."""

from referee.formats import DoubleElimination
from referee.views.html.site.formats.base import FormatView, match_card
from referee.views.html.site.formats.bracket import bracket
from referee.views.html.site.index import SiteIndex


def double_elimination_view(site: SiteIndex, whole: DoubleElimination) -> FormatView:
    sides = {"Winners' bracket": whole.winners, "Losers' bracket": whole.losers}
    values = {
        "finals": [match_card(site, match) for match in whole.finals],
        "brackets": [
            bracket(site, title, rounds, whole.feeders) for title, rounds in sides.items() if rounds
        ],
    }
    final = [game for match in whole.finals for game in site.game_ids(match)]
    return FormatView("site/formats/knockout.html", values, "Watch the grand final", final)
