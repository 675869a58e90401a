"""The ladder's routes, each with who may use it."""

from collections.abc import Awaitable, Callable

from python_multipart.exceptions import FormParserError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from referee.errors import MachineError
from referee.ladder.invitations import DOOR
from referee.ladder.limits import Closed, Refusal, TooLarge, TooOften
from referee.ladder.session import OpenLadder
from referee.server.access import Visit, Who, admit, identify
from referee.server.handlers import Handlers

_STATUSES = {TooLarge: 413, TooOften: 429, Closed: 503, Refusal: 400}
_TITLES = {401: "You need a link that works", 403: "Not for you", 404: "Not found"}

Handler = Callable[[Visit], Awaitable[Response]]


def routes_of(do: Handlers) -> list[tuple[str, str, Who, Handler]]:
    team, version = "/teams/{entry}", "/teams/{entry}/versions/{version}"
    return [
        ("GET", "/", Who.ANYONE, do.standings),
        ("GET", "/index.html", Who.ANYONE, do.standings),
        ("GET", "/api/standings", Who.ANYONE, do.standings_json),
        ("GET", f"/{DOOR}/{{token}}", Who.ANYONE, do.sign_in),
        ("POST", "/out", Who.ANYONE, do.sign_out),
        ("GET", "/replay.html", Who.THE_CLASS, do.replay),
        ("GET", "/games/{game}.js", Who.THE_CLASS, do.game),
        ("GET", team, Who.THE_CLASS, do.team),
        ("POST", f"{team}/challenge", Who.THE_CLASS, do.challenge),
        ("POST", f"{team}/play", Who.THE_CLASS, do.sit_down),
        ("GET", "/play", Who.THE_CLASS, do.human_game),
        ("POST", "/play", Who.THE_CLASS, do.move),
        ("POST", f"{team}/versions", Who.THE_TEAM, do.upload),
        ("POST", f"{version}/choose", Who.THE_TEAM, do.go_back),
        ("POST", "/api/versions", Who.THE_TEAM, do.upload_json),
        ("GET", "/api/versions/{version}", Who.THE_TEAM, do.version_json),
        ("GET", version, Who.THE_TEAM_OR_INSTRUCTOR, do.version),
        ("GET", f"{version}/files", Who.THE_TEAM_OR_INSTRUCTOR, do.files),
        ("POST", f"{version}/remove", Who.THE_TEAM_OR_INSTRUCTOR, do.remove),
        ("GET", f"{team}/games/{{game}}", Who.THE_TEAM_OR_INSTRUCTOR, do.output),
        ("POST", f"{team}/disqualify", Who.INSTRUCTOR, do.disqualify),
        ("POST", f"{team}/reinstate", Who.INSTRUCTOR, do.reinstate),
        ("GET", "/instructor", Who.INSTRUCTOR, do.instructor),
        ("GET", "/instructor/invitations.csv", Who.INSTRUCTOR, do.invitations),
        ("POST", "/instructor/students", Who.INSTRUCTOR, do.add_student),
        ("POST", "/instructor/students/{student}/revoke", Who.INSTRUCTOR, do.revoke),
        ("POST", "/instructor/students/{student}/renew", Who.INSTRUCTOR, do.renew),
        ("GET", "/{name:path}", Who.ANYONE, do.fixed_file),
    ]


def ladder_app(opened: OpenLadder, url: str) -> Starlette:
    handlers = Handlers(opened, url)

    def guarded(who: Who, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            visit = identify(opened.ladder, request)
            try:
                admit(visit, who)
                return await handler(visit)
            except HTTPException as error:
                return refuse(visit, error.status_code, error.detail)
            except Refusal as error:
                return refuse(visit, _STATUSES[type(error)], str(error))
            except MachineError:
                return refuse(visit, 503, "The server could not save that. Try again later.")
            except (ClientDisconnect, FormParserError):
                return refuse(visit, 400, "The request was cut short, or is no form.")

        return endpoint

    def refuse(visit: Visit, status: int, reason: str) -> Response:
        if visit.request.url.path.startswith("/api/"):
            return JSONResponse({"error": reason}, status)
        title = _TITLES.get(status, "That was not done")
        return HTMLResponse(handlers.pages.refusal(visit.viewer, title, reason), status)

    routes = routes_of(handlers)
    return Starlette(
        routes=[Route(path, guarded(who, do), methods=[how]) for how, path, who, do in routes]
    )
