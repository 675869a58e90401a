"""What each route of the ladder does, once its visitor is admitted."""

import asyncio
from collections import defaultdict
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, RedirectResponse, Response

from referee.entries import Author
from referee.ladder.limits import FILES_AN_UPLOAD, Refusal
from referee.ladder.session import OpenLadder
from referee.ladder.store import LadderGame
from referee.ladder.teams import Member, Team, Version
from referee.ladder.uploads import read_upload
from referee.server.access import Visit, Who, cookie_name
from referee.server.web import file_response, tagged
from referee.submissions import Wanted
from referee.views.account.ladder import ladder_standings, version_report
from referee.views.html.ladder.pages import Pages

_A_YEAR = 365 * 24 * 3600
_UNPACKED_AT_ONCE = 2  # each may fill 128 MB

T = TypeVar("T")


class Handlers:
    def __init__(self, opened: OpenLadder, url: str) -> None:
        self._ladder, self._sittings, self._url = opened.ladder, opened.human_games, url
        self.pages = Pages(opened.ladder, url)
        self._files = self.pages.fixed_files()
        self._wanted = Wanted.by(opened.ladder.settings.course)
        self._turns: dict[Team, asyncio.Lock] = defaultdict(asyncio.Lock)  # so that none has all
        self._unpacking = asyncio.Semaphore(_UNPACKED_AT_ONCE)
        self._standings_json: tuple[object, str] = None, ""

    async def fixed_file(self, visit: Visit) -> Response:
        name = visit.request.path_params["name"]
        return file_response(visit.request, name, _found(self._files.get(name), "page"))

    async def sign_in(self, visit: Visit) -> Response:
        """The link becomes a cookie, and leaves the address bar at once."""
        token = visit.request.path_params["token"]
        if not (member := self._ladder.invitations.holder(token)):
            raise HTTPException(
                401, "This link does not work. Copy all of it, or ask for a new one."
            )
        response = _see(
            self.pages.address(member.team) if member.team else f"{self.pages.root}instructor"
        )
        is_secure = self._url.startswith("https:")
        response.set_cookie(
            cookie_name(self._ladder),
            token,
            _A_YEAR,
            path=self.pages.root,
            secure=is_secure,
            httponly=True,
        )
        return response

    async def sign_out(self, visit: Visit) -> Response:
        response = _see(self.pages.root)
        response.delete_cookie(cookie_name(self._ladder), self.pages.root)
        return response

    @property
    def _state(self) -> tuple[int, str]:
        return self._ladder.standings.revision, self._ladder.activity

    async def standings(self, visit: Visit) -> Response:
        state = self._state, visit.viewer
        return tagged(
            visit.request, state, lambda: HTMLResponse(self.pages.standings(visit.viewer))
        )

    async def standings_json(self, visit: Visit) -> Response:
        if self._standings_json[0] != (state := self._state):
            self._standings_json = state, ladder_standings(self._ladder).model_dump_json()
        return Response(self._standings_json[1], media_type="application/json")

    async def team(self, visit: Visit) -> Response:
        team, ladder = visit.team, self._ladder
        state = team.revision, ladder.standings.rows.get(team), ladder.closed
        view = (
            visit.may(Who.THE_TEAM_OR_INSTRUCTOR),
            visit.number("before", 2**62),
            "versions" in visit.request.query_params,
        )
        return tagged(
            visit.request,
            (visit.viewer, *state, *map(ladder.queue.ahead_of, team.waiting[-1:])),
            lambda: HTMLResponse(self.pages.team(visit.member, team, *view)),
        )

    async def upload(self, visit: Visit) -> Response:
        await self._take_upload(visit)
        return _see(self.pages.address(visit.team))

    async def upload_json(self, visit: Visit) -> Response:
        return self._report(await self._take_upload(visit), 201)

    async def _take_upload(self, visit: Visit) -> Version:
        self._ladder.expect_upload(visit.team, visit.size)
        async with (
            visit.request.form(max_files=FILES_AN_UPLOAD, max_fields=5) as form,
            self._turns[visit.team],
            self._unpacking,
        ):
            parts = [part for part in form.getlist("bot") if isinstance(part, UploadFile)]
            files = [(part.filename or "", await part.read()) for part in parts]
            upload = await run_in_threadpool(read_upload, files, self._wanted)
            return await run_in_threadpool(self._ladder.add_version, visit.team, upload)

    async def version(self, visit: Visit) -> Response:
        return HTMLResponse(self.pages.version(visit.member, _version(visit)))

    async def version_json(self, visit: Visit) -> Response:
        return self._report(_version(visit), 200)

    def _report(self, version: Version, status: int) -> Response:
        report = version_report(self._ladder, version, self._url)
        return Response(report.model_dump_json(), status, media_type="application/json")

    async def files(self, visit: Visit) -> Response:
        version = _version(visit)
        _found(version.has_files, "file any more")
        return _download(
            self._ladder.store.upload(version), f"version-{version.number}.zip", "application/zip"
        )

    async def go_back(self, visit: Visit) -> Response:
        self._ladder.go_back(_version(visit))
        return _see(self.pages.address(visit.team))

    async def remove(self, visit: Visit) -> Response:
        self._ladder.remove(_version(visit))
        return _see(self.pages.address(visit.team))

    async def replay(self, visit: Visit) -> Response:
        return HTMLResponse(self.pages.replay())

    async def game(self, visit: Visit) -> Response:
        return Response(self.pages.game_script(self._game(visit)), media_type="text/javascript")

    async def output(self, visit: Visit) -> Response:
        game = self._game(visit)
        _found(any(version.team is visit.team for version in game.versions), "game of this team's")
        return HTMLResponse(self.pages.output(visit.member, visit.team, game))

    def _game(self, visit: Visit) -> LadderGame:
        return _found(self._ladder.store.game_at(visit.number("game")), "game")

    async def challenge(self, visit: Visit) -> Response:
        if not (own := visit.member.team):
            raise HTTPException(403, "Only a team can challenge another.")
        self._ladder.challenge(own, visit.team)
        return _see(f"{self.pages.address(own)}#games")

    async def sit_down(self, visit: Visit) -> Response:
        self._sittings.begin(
            visit.member, visit.team, int((await visit.fields()).get("seat") == "1")
        )
        return _see(f"{self.pages.root}play")

    async def human_game(self, visit: Visit) -> Response:
        human_game = _found(
            self._sittings.of(visit.member), "game of yours. Choose a bot in the standings"
        )
        state = visit.viewer, human_game, human_game.history, human_game.fault
        return tagged(
            visit.request,
            state,
            lambda: HTMLResponse(self.pages.human_game(visit.member, human_game)),
        )

    async def move(self, visit: Visit) -> Response:
        self._sittings.move(visit.member, (await visit.fields()).get("move", ""))
        return _see(f"{self.pages.root}play")

    async def instructor(self, visit: Visit) -> Response:
        shown = self._ladder.store.members.get(visit.number("link"))
        return HTMLResponse(self.pages.instructor(visit.member, shown))

    async def invitations(self, visit: Visit) -> Response:
        return _download(self._ladder.invitations.as_csv().encode(), "invitations.csv", "text/csv")

    async def disqualify(self, visit: Visit) -> Response:
        if not (reason := (await visit.fields()).get("reason")):
            raise Refusal("Give a reason. The team sees it.")
        self._ladder.disqualify(visit.team, reason)
        return _see(f"{self.pages.root}instructor")

    async def reinstate(self, visit: Visit) -> Response:
        self._ladder.disqualify(visit.team, "")
        return _see(f"{self.pages.root}instructor")

    async def add_student(self, visit: Visit) -> Response:
        fields = await visit.fields()
        team = _found(self._ladder.team(fields["team"]), "team") if fields.get("team") else None
        author = Author(*(fields.get(key, "") for key in ("name", "id", "email")))
        return self._show_link(self._ladder.invitations.add(author, team))

    async def revoke(self, visit: Visit) -> Response:
        self._ladder.invitations.revoke(self._student(visit))
        return _see(f"{self.pages.root}instructor")

    async def renew(self, visit: Visit) -> Response:
        self._ladder.invitations.renew(student := self._student(visit))
        return self._show_link(student)

    def _student(self, visit: Visit) -> Member:
        member = self._ladder.store.members.get(visit.number("student"))
        return _found(member if member and member.team else None, "student")

    def _show_link(self, member: Member) -> Response:
        return _see(f"{self.pages.root}instructor?link={member.id}")


def _found(thing: T | None, what: str) -> T:
    if not thing:
        raise HTTPException(404, f"There is no such {what}.")
    return thing


def _version(visit: Visit) -> Version:
    team, number = visit.team, visit.number("version")
    return _found(
        next((v for v in team.versions if v.number == number and not team.is_house), None),
        "version",
    )


def _see(address: str) -> Response:
    return RedirectResponse(address, 303)


def _download(data: bytes, name: str, kind: str) -> Response:
    return Response(
        data, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
