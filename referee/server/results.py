"""A tournament's site, live and read-only."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from referee.entries.display_names import Names
from referee.errors import InputError, MachineError
from referee.server.web import file_response
from referee.tournament.contest import open_contest
from referee.views.html.site.live import LiveSite


@contextmanager
def results_app(results: Path, names: Names) -> Iterator[Starlette]:
    """One thread has the results open, and makes every page."""
    with ThreadPoolExecutor(1) as reader:
        opened = ExitStack()
        try:
            site = reader.submit(
                lambda: LiveSite(opened.enter_context(open_contest(results, names)))
            ).result()

            async def page(request: Request) -> Response:
                name = request.path_params["name"] or "index.html"
                try:
                    text = await asyncio.wrap_future(reader.submit(site.file, name))
                except (InputError, MachineError):
                    return PlainTextResponse("The results cannot be read just now.", 503)
                return (
                    file_response(request, name, text)
                    if text
                    else PlainTextResponse("No such page.", 404)
                )

            yield Starlette(routes=[Route("/{name:path}", page)])
        finally:
            reader.submit(opened.close).result()
