"""`referee export`: a contest as one kind of file, or as a site."""

import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from referee.entries import Names, for_the_class
from referee.errors import InputError
from referee.files.names import DATABASE
from referee.files.sheets import as_csv, marked_for_excel
from referee.files.writing import write_whole
from referee.tournament import Contest, open_contest
from referee.tournament.points import earners_of
from referee.views.exports.game_files import game_file
from referee.views.exports.results_json import everything_json
from referee.views.exports.tables import Row, game_rows, point_rows, standings_rows, write_key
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


def export_results(
    results: Path, to: ExportFormat, table: ExportTable | None, out: Path | None, hide_authors: bool
) -> None:
    """Without `out`, to standard output."""
    if table and to is not ExportFormat.CSV:
        raise InputError("--table goes with --to csv.")
    if hide_authors and to is not ExportFormat.HTML:
        raise InputError("--hide-authors goes with --to html.")
    if out and out.name == DATABASE:
        raise InputError(f"Writing to {out} would destroy results. Choose another --out.")
    if to is ExportFormat.HTML and not out:
        raise InputError("A site is a folder of files. Name one, such as: --out site")
    names = for_the_class(hide_authors) if to is ExportFormat.HTML else Names.OWN
    with open_contest(results, names) as contest:
        if not contest.format.finished and table is not ExportTable.POINTS:
            tell("This tournament has not finished, so places and points are still missing.")
        if out and to is ExportFormat.HTML:
            page = write_site(contest, out)
            tell(f"Open {page} in a browser. To share the site, copy the whole folder.")
            if hide_authors:
                tell(f"Who is who is in {write_key(contest)}, which is not for the class.")
            return
        if to is ExportFormat.CSV:
            text = as_csv(_rows(contest, results, table))
            pieces = iter([marked_for_excel(text) if out else text])
        else:
            pieces = everything_json(contest) if to is ExportFormat.JSON else game_file(contest, to)
        if out:
            write_whole(out, pieces)
        else:
            sys.stdout.writelines(pieces)


def _rows(contest: Contest, results: Path, table: ExportTable | None) -> Iterator[Row]:
    if table is ExportTable.POINTS:
        return point_rows(earners_of(contest, results))
    return game_rows(contest) if table is ExportTable.GAMES else standings_rows(contest)
