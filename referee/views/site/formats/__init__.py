"""Each format's own part of the front page: a module here, and a template in `site/formats`."""

from collections.abc import Callable
from typing import Any

from referee.formats.friendly import Friendly
from referee.formats.knockout import Knockout
from referee.views.site.catalogue import Catalogue
from referee.views.site.formats.base import FormatView
from referee.views.site.formats.friendly import friendly_view
from referee.views.site.formats.knockout import knockout_view

_VIEWS: dict[type, Callable[[Catalogue, Any], FormatView]] = {
    Friendly: friendly_view,
    Knockout: knockout_view,
}


def view_of(site: Catalogue) -> FormatView | None:
    """A format with no view still has its standings, entries and replays."""
    view = _VIEWS.get(type(site.contest.format))
    return view(site, site.contest.format) if view else None
