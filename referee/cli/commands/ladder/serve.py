from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import Cluster, HideAuthors, Jobs
from referee.entries.display_names import for_the_class
from referee.errors import InputError, require_extra
from referee.tournament.session import RunOptions
from referee.views.terminal.console import print_text
from referee.views.terminal.reporter import TerminalReporter


def serve(
    target: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="A tournament file, for a ladder. Or a results folder."
        ),
    ],
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .csv or .xlsx of names, numbers and partners."),
    ] = None,
    regroup: Annotated[
        bool, typer.Option("--regroup", help="Let the roster change teams that have uploaded.")
    ] = False,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free one.")
    ] = 8000,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="As students reach it, such as behind a proxy."),
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    hide_authors: HideAuthors = False,
) -> None:
    """Run the course's ladder on the web, or show a tournament's results live."""
    for module in ("starlette", "uvicorn", "python_multipart"):
        require_extra("server", module, "referee serve")
    from referee.server import web

    is_site = not target.is_file()
    if is_site and (roster or regroup or jobs or cluster):
        raise InputError(f"A ladder needs a tournament file, and {target} is none.")
    if hide_authors and not is_site:
        raise InputError(
            "--hide-authors is for results. On a ladder, students must find each other."
        )
    reporter, listener = TerminalReporter(), web.listen(host, port, url)
    say = partial(print_text, reporter.console)
    with listener.socket:
        if is_site:
            from referee.server.results import results_app

            with results_app(target, for_the_class(hide_authors)) as app:
                say(f"The results are at {listener.url}", "bold")
                say(_about_reach(host, url))
                web.run(app, listener)
            return
        from referee.ladder.invitations import INSTRUCTOR, INVITATIONS
        from referee.ladder.session import open_ladder
        from referee.server.ladder import ladder_app
        from referee.views.account.ladder import describe_check

        options = RunOptions(jobs=jobs, cluster=cluster)
        with open_ladder(
            target, roster, regroup, listener.url, options, describe_check, reporter
        ) as opened:
            invitations, folder = opened.ladder.invitations, opened.ladder.store.folder
            app = ladder_app(opened, listener.url)
            say(f"The students' links are in {folder / INVITATIONS}")
            if reporter.console.is_interactive:  # and so no log
                say(f"Your own link is {invitations.link(invitations.instructor)}")
            else:
                say(f"Your own link is in {folder / INSTRUCTOR}")
            say(f"The ladder is at {listener.url}", "bold")
            say(_about_reach(host, url))
            web.run(app, listener, opened.stop.is_set)


def _about_reach(host: str, url: str | None) -> str:
    if url and url.startswith("https:"):
        return "Ctrl-C stops it."
    if host.startswith("127.") or host in ("localhost", "::1"):
        return "Only this machine can reach it: see --host and docs/ladder.md. Ctrl-C stops it."
    return "Without TLS, the network can read what is sent: see docs/ladder.md. Ctrl-C stops it."
