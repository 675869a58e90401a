"""Each format's own part of the front page: a module here, and a template in `site/formats`."""

from collections.abc import Callable
from typing import Any

from referee.formats.double_elimination import DoubleElimination
from referee.formats.knockout import Knockout
from referee.formats.league_knockout import LeagueKnockout
from referee.formats.round_robin import RoundRobin
from referee.formats.series.comparison import SequentialMatch
from referee.formats.series.friendly import Friendly
from referee.formats.swiss import Swiss
from referee.views.html.site.formats.base import FormatView
from referee.views.html.site.formats.double_elimination import double_elimination_view
from referee.views.html.site.formats.friendly import friendly_view
from referee.views.html.site.formats.knockout import knockout_view
from referee.views.html.site.formats.round_robin import round_robin_view
from referee.views.html.site.formats.swiss import swiss_view
from referee.views.html.site.index import SiteIndex

_VIEWS: dict[type, Callable[[SiteIndex, Any], FormatView]] = {
    Friendly: friendly_view,
    SequentialMatch: friendly_view,
    Knockout: knockout_view,
    RoundRobin: round_robin_view,
    Swiss: swiss_view,
    DoubleElimination: double_elimination_view,
}


def views_of(site: SiteIndex) -> list[FormatView]:
    """The last stage first."""
    whole = site.contest.format
    stages = [whole.knockout, whole.league] if isinstance(whole, LeagueKnockout) else [whole]
    return [_VIEWS[type(stage)](site, stage) for stage in stages if stage]
