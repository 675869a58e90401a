"""A knockout's bracket."""

from itertools import pairwise

from referee.formats import Knockout
from referee.views.html.site.formats.base import FormatView
from referee.views.html.site.formats.bracket import bracket
from referee.views.html.site.index import SiteIndex


def knockout_view(site: SiteIndex, knockout: Knockout) -> FormatView:
    feeders = {
        match: before[2 * index : 2 * index + 2]
        for before, matches in pairwise([[], *knockout.rounds])
        for index, match in enumerate(matches)
    }
    others = [match for match in knockout.matches() if match not in feeders]
    values = {"brackets": [bracket(site, "Bracket", knockout.rounds, feeders.__getitem__, others)]}
    final = site.game_ids(knockout.final)
    return FormatView(
        "site/formats/knockout.html", values | {"finals": []}, "Watch the final", final
    )
