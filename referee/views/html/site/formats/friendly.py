"""A friendly's scoreboard."""

from referee.formats.friendly import Friendly
from referee.views.html.site.formats.base import FormatView, match_card
from referee.views.html.site.index import SiteIndex

_GAMES_SHOWN = 12


def friendly_view(site: SiteIndex, friendly: Friendly) -> FormatView:
    (match,) = friendly.matches()
    games = site.game_ids(match)
    title = "Games" if len(games) <= _GAMES_SHOWN else f"The first {_GAMES_SHOWN} games"
    values = {"match": match_card(site, match)}
    return FormatView("site/formats/friendly.html", values, title, games[:_GAMES_SHOWN])
