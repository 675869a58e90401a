"""The front page: podium, the format's own view, and standings."""

from typing import NamedTuple

from referee.games import History
from referee.views import ratings, wording
from referee.views.diagram import Diagram, diagram_of
from referee.views.html.site.folder import File
from referee.views.html.site.formats import views_of
from referee.views.html.site.index import SiteIndex


class _Thumbnail(NamedTuple):
    id: int
    diagram: Diagram
    result: str


def front_page(site: SiteIndex) -> File:
    contest, views = site.contest, views_of(site)
    profiles = list(site.profiles.values())
    placed = [profile for profile in profiles if profile.place and not profile.is_struck]
    return "index.html", site.render(
        "front.html",
        views=views,
        thumbnails=[_thumbnail(site, game_id) for game_id in views[0].featured],
        profiles=profiles,
        podium=placed[:3] if contest.has_podium else None,
        passed_down=[profile for profile in placed[3:] if profile.prize],
        played=len(contest.game_ids),
        left=sum(contest.format.games_left()),
        finished=contest.format.finished,
        format=contest.settings.format.replace("-", " "),
        limits=contest.settings.limits,
        has_league=contest.settings.league_format is not None,
        tie_break=wording.tie_break(contest),
        rating_notes=[
            ratings.LEGEND + (f" {ratings.CHANCE_LEGEND}" if contest.ratings().is_telling else ""),
            *ratings.doubts(contest, contest.standings()),
        ],
    )


def _thumbnail(site: SiteIndex, game_id: int) -> _Thumbnail:
    contest = site.contest
    game = contest.store.game(game_id)
    result = wording.game_result(contest, game.summary, 28)
    return _Thumbnail(game_id, diagram_of(History(contest.game, game.record.all_moves)), result)
