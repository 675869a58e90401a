"""Each page of the ladder, as text."""

import posixpath
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlsplit

from markdown_it import MarkdownIt
from markupsafe import Markup

from referee.arena import Ending
from referee.arena.verdicts import WHAT_IT_DID
from referee.games import History, find_game
from referee.ladder import limits
from referee.ladder.answers import Failure
from referee.ladder.human_games import HumanGame
from referee.ladder.ladder import Ladder
from referee.ladder.store import LadderGame, TeamGame
from referee.ladder.teams import Member, Team, Version
from referee.text import isolated
from referee.views.account.faults import about_placeholders
from referee.views.account.ladder import ACTIVITIES, how_it_stands, version_report
from referee.views.diagram import Diagram, diagram_of
from referee.views.html.ladder.chart import rating_chart
from referee.views.html.ladder.play import play_values
from referee.views.html.pages import render
from referee.views.html.site.replays import as_script, page_values, replay_of, replay_script

GAMES_ON_A_PAGE, _VERSIONS_SHOWN = 20, 5
_RESULTS = {1: "won", 0.5: "drew", 0: "lost"}


class Pages:
    def __init__(self, ladder: Ladder, url: str) -> None:
        self._ladder, self._url = ladder, url
        self._game = find_game(ladder.settings.game)
        self.root = f"{urlsplit(url).path}/"
        self._about = Markup(MarkdownIt("js-default").render(ladder.about))  # which allows no HTML
        self._rows: tuple[int, Markup] = -1, Markup()

    def address(self, team: Team) -> str:
        return f"{self.root}teams/{quote(team.entry, safe='+')}"

    def fixed_files(self) -> dict[str, str]:
        css = render("site/site.css") + render("ladder/ladder.css")
        scripts = {"live.js": render("site/live.js"), "board.js": render("ladder/board.js")}
        return {"site.css": css, "replay.js": replay_script(), **scripts}

    def standings(self, viewer: Member | None) -> str:
        """The rows are the same for all, and are made once for each rating."""
        standings = self._ladder.standings
        if self._rows[0] != (revision := standings.revision):
            rows = list(standings.rows.values())
            low = min((row.rating - row.margin for row in rows), default=0)
            span = max((row.rating + row.margin for row in rows), default=1) - low
            text = self._render("rows.html", None, rows=rows, low=low, span=span or 1)
            self._rows = revision, Markup(text)
        return self._render(
            "standings.html",
            viewer,
            rows=self._rows[1],
            own=viewer and viewer.team and standings.rows.get(viewer.team),
            about=self._about,
            bots=len(standings.rows),
            games=standings.games,
            activity=self._ladder.closed or ACTIVITIES[self._ladder.activity],
        )

    def team(
        self, viewer: Member, team: Team, is_private: bool, before: int, every_version: bool
    ) -> str:
        """`is_private` adds what only the team and the instructor may see."""
        ladder, store = self._ladder, self._ladder.store
        games, history = store.games_of(team, before, GAMES_ON_A_PAGE + 1), store.history(team)
        versions = team.versions[::-1] if is_private and not team.is_house else []
        return self._render(
            "team.html",
            viewer,
            team=team,
            row=ladder.standings.rows.get(team),
            bots=len(ladder.standings.rows),
            is_private=is_private,
            closed=ladder.closed,
            latest=versions and version_report(ladder, versions[0], self._url),
            versions=versions if every_version else versions[:_VERSIONS_SHOWN],
            ratings={point.version: point for point in history},
            chart=rating_chart(history, store.versions),
            games=games[:GAMES_ON_A_PAGE],
            older=games[GAMES_ON_A_PAGE:] and games[GAMES_ON_A_PAGE - 1].id,
            challenged=next(
                (b for a, b in list(ladder.challenges) if a is team and is_private), None
            ),
            result=_result,
            upload_mb=limits.UPLOAD_MB,
            can_play=ladder.settings.openings.may_join,
        )

    def version(self, viewer: Member, version: Version) -> str:
        report = version_report(self._ladder, version, self._url)
        values = {"has_files": version.has_files, "may_remove": self._ladder.may_remove(version)}
        return self._render("version.html", viewer, team=version.team, report=report, **values)

    def output(self, viewer: Member, team: Team, game: LadderGame) -> str:
        record, seat = game.record, int(game.versions[0].team is not team)
        is_own_fault = record.fault == self._game.colors[seat]  # with both, it quotes the other too
        values = {
            "verdict": record.detail if is_own_fault else "",
            "text": self._ladder.store.output(team, game.id),
            "version": game.versions[seat],
        }
        return self._render("output.html", viewer, team=team, id=game.id, **values)

    def replay(self) -> str:
        values = page_values(self._game, self._ladder.settings.limits, 1, {})
        return self._render("../site/replay.html", None, is_alone=True, **values)

    def game_script(self, game: LadderGame) -> str:
        """Without the verdict's text, since even an illegal move is words that a bot chose."""
        record, versions = replace(game.record, detail="", illegal_move=""), game.versions
        names = {c: isolated(v.title) for c, v in zip(record.players, versions, strict=True)}
        players = [[v.title, [f"version {v.number}"], self.address(v.team)] for v in versions]
        more = {"title": "Ladder" if game.is_rated else "Not rated", "players": players}
        return as_script({game.id: replay_of(record, names, self._ladder.settings.limits) | more})

    def human_game(self, viewer: Member, human_game: HumanGame) -> str:
        return self._render("play.html", viewer, **play_values(human_game))

    def instructor(self, viewer: Member, shown: Member | None) -> str:
        with self._ladder.store.lock:
            teams = [team for team in self._ladder.store.teams.values() if team.members]
            troubles = [*self._ladder.queue.troubles.items()]
        rows = sorted(
            ((*how_it_stands(team), team) for team in teams), key=lambda r: (r[0], r[2].entry)
        )
        values = {"shown": shown, "link": shown and self._ladder.invitations.link(shown)}
        return self._render(
            "instructor.html",
            viewer,
            rows=rows,
            closed=self._ladder.closed,
            troubles=troubles,
            **values,
        )

    def refusal(self, viewer: Member | None, title: str, reason: str) -> str:
        return self._render("refusal.html", viewer, title=title, reason=reason)

    def _render(self, template: str, viewer: Member | None, **values: Any) -> str:
        settings = self._ladder.settings
        return render(
            posixpath.normpath(f"ladder/{template}"),
            root=self.root,
            site_title=settings.name,
            game=self._game,
            limits=settings.limits,
            deadline=self._ladder.deadline and _with_zone(self._ladder.deadline),
            viewer=viewer,
            address=self.address,
            when=_when,
            position_of=self._position_of,
            placeholders=about_placeholders(settings),
            is_live=template
            in ("standings.html", "team.html", "version.html", "play.html", "instructor.html"),
            **values,
        )

    def _position_of(self, failure: Failure) -> Diagram:
        return diagram_of(History(self._game, failure.moves or (), failure.start))


def _when(moment: float) -> str:
    at = datetime.fromtimestamp(moment)
    return f"{at.day} {at:%b %H:%M}"


def _with_zone(at: datetime) -> str:
    return f"{at.day} {at:%B %Y, %H:%M} ({at:%Z})"


def _result(game: TeamGame) -> tuple[str, str]:
    """The word for it, and its score or its forfeit."""
    if game.ending == Ending.FINISHED:
        return _RESULTS[game.points], game.score
    return _RESULTS[game.points], "opponent " * (not game.is_at_fault) + WHAT_IT_DID[
        Ending(game.ending)
    ]
