"""A friendly's scoreboard."""

from referee.formats import Friendly, SequentialMatch
from referee.views.account.series import strength, verdict
from referee.views.html.site.formats.base import FormatView, match_card
from referee.views.html.site.index import SiteIndex

_GAMES_SHOWN = 12


def friendly_view(site: SiteIndex, friendly: Friendly) -> FormatView:
    contest, matches = site.contest, friendly.matches()
    games = [game for match in matches for game in site.game_ids(match)]
    title = "Games" if len(games) <= _GAMES_SHOWN else f"The first {_GAMES_SHOWN} games"
    said = [verdict(contest, friendly)] if isinstance(friendly, SequentialMatch) else []
    values = {
        "matches": [
            (match_card(site, match), " ".join([*said, strength(friendly.pair_counts[match.id])]))
            for match in matches
        ]
    }
    return FormatView("site/formats/friendly.html", values, title, games[:_GAMES_SHOWN])
