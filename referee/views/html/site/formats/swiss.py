"""A Swiss, round by round."""

from referee.formats import Swiss
from referee.views.html.site.formats.base import FormatView, match_card
from referee.views.html.site.index import SiteIndex


def swiss_view(site: SiteIndex, swiss: Swiss) -> FormatView:
    values = {"rounds": [[match_card(site, m) for m in matches] for matches in swiss.rounds]}
    leaders = [placing.entry for placing in swiss.placings()[:2]]
    best = swiss.rows[leaders[0]].met.get(leaders[1]) if len(leaders) > 1 else None
    featured = site.game_ids(best) if best else []
    return FormatView("site/formats/swiss.html", values, "The best two meet", featured)
