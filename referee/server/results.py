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

from referee.entries import Names
from referee.errors import InputError, MachineError
from referee.files.names import DATABASE
from referee.server.web import file_response
from referee.tournament import open_contest
from referee.tournament.results.folders import find_results
from referee.views.html.site.live import LiveSite


class _CurrentSite:
    """`run --fresh` sets the results aside, and puts new ones in their place."""

    def __init__(self, results: Path, names: Names) -> None:
        self._folder, self._names = find_results(results), names
        self.opened = ExitStack()
        self._open()

    def file(self, name: str) -> str | None:
        if self._identity != self._identify():
            self._open()
        return self._site.file(name)

    def _open(self) -> None:
        identity = self._identify()
        with ExitStack() as new:
            site = LiveSite(new.enter_context(open_contest(self._folder, self._names)))
            self.opened.close()
            self._site, self._identity, self.opened = site, identity, new.pop_all()

    def _identify(self) -> int:
        return (self._folder / DATABASE).stat().st_ino


@contextmanager
def results_app(results: Path, names: Names) -> Iterator[Starlette]:
    """One thread has the results open, and makes every page."""
    with ThreadPoolExecutor(1) as reader:
        site = reader.submit(_CurrentSite, results, names).result()

        async def page(request: Request) -> Response:
            name = request.path_params["name"] or "index.html"
            try:
                text = await asyncio.wrap_future(reader.submit(site.file, name))
            except (InputError, MachineError, OSError):
                return PlainTextResponse("The results cannot be read just now.", 503)
            if not text:
                return PlainTextResponse("No such page.", 404)
            return file_response(request, name, text)

        try:
            yield Starlette(routes=[Route("/{name:path}", page)])
        finally:
            reader.submit(lambda: site.opened.close()).result()
