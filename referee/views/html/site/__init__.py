"""The site for the class: files that open in a browser with no server or network.

Nothing private goes in. Names come from `Contest.name` and `Contest.authors`, pages are numbered
because an entry's id may be a student number, and verdicts are worded afresh because a record's
`detail` may quote a bot.
"""

from collections.abc import Iterator
from pathlib import Path

from referee.errors import InputError
from referee.tournament import Contest
from referee.views.html.pages import render
from referee.views.html.site.entry_pages import entry_files
from referee.views.html.site.folder import File, replace_site
from referee.views.html.site.front import front_page
from referee.views.html.site.index import SiteIndex
from referee.views.html.site.replays import replay_files


def write_site(contest: Contest, folder: Path) -> Path:
    """Returns the page to open."""
    require_public(contest)
    replace_site(folder, _files(SiteIndex(contest)))
    return folder / "index.html"


def require_public(contest: Contest) -> None:
    if not contest.format.is_public:
        raise InputError(
            f"{contest.store.folder} holds grades, which are not for the whole class to see. "
            "Give the results of a tournament instead."
        )


def _files(site: SiteIndex) -> Iterator[File]:
    yield "site.css", render("site/site.css")
    yield from replay_files(site)
    yield from entry_files(site)
    yield front_page(site)
