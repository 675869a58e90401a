"""The command that writes results as files."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.reading import Results, opened
from referee.entries.display_names import Names
from referee.errors import InputError
from referee.files.names import DATABASE
from referee.files.sheets import marked_for_excel
from referee.tournament.contest import Contest
from referee.views.exports.game_files import game_file
from referee.views.exports.results_json import everything_json
from referee.views.exports.tables import table_csv
from referee.views.html.site import write_site
from referee.views.terminal.console import tell


class ExportFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    GGF = "ggf"
    PGN = "pgn"
    HTML = "html"


class ExportTable(StrEnum):
    STANDINGS = "standings"
    GAMES = "games"
    POINTS = "points"


def export(
    results: Results,
    to: Annotated[ExportFormat, typer.Option(case_sensitive=False, help="The kind of file.")],
    table: Annotated[
        ExportTable | None, typer.Option(help="For csv: what to list. Standings by default.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="A file, in place of standard output. For html: a folder."
        ),
    ] = None,
    hide_authors: Annotated[
        bool, typer.Option("--hide-authors", help="For html: leave out who wrote each entry.")
    ] = False,
) -> None:
    """Write games and results as JSON, CSV, GGF or PGN, or as a site for the class."""
    if table and to is not ExportFormat.CSV:
        raise InputError("--table goes with --to csv.")
    if hide_authors and to is not ExportFormat.HTML:
        raise InputError("--hide-authors goes with --to html.")
    if out and out.name == DATABASE:
        raise InputError(f"Writing to {out} would destroy results. Choose another --out.")
    if to is ExportFormat.HTML:
        _export_site(results, out, Names.ANONYMOUS if hide_authors else Names.PUBLIC)
        return
    with opened(results) as contest:
        _warn_if_unfinished(contest)
        if to is ExportFormat.CSV:
            text = table_csv(contest, table or ExportTable.STANDINGS)
            pieces = iter([marked_for_excel(text) if out else text])
        elif to in (ExportFormat.GGF, ExportFormat.PGN):
            pieces = game_file(contest, to)
        else:
            pieces = everything_json(contest)
        if out:
            with out.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
        else:
            sys.stdout.writelines(pieces)


def _export_site(results: Path, out: Path | None, names: Names) -> None:
    if not out:
        raise InputError("A site is a folder of files. Name one, such as: --out site")
    with opened(results, names) as contest:
        _warn_if_unfinished(contest)
        page = write_site(contest, out)
    tell(f"Open {page} in a browser. To share the site, copy the whole folder.")


def _warn_if_unfinished(contest: Contest) -> None:
    if not contest.format.finished:
        tell("This tournament has not finished, so places and points are still missing.")
