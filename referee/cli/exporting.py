"""The command that writes results as files."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.reading import Results, opened
from referee.cli.terminal import tell
from referee.errors import InputError
from referee.tournament.folders import DATABASE
from referee.views.export import everything_json, games_ggf, table_csv


class ExportFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    GGF = "ggf"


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
        Path | None, typer.Option(metavar="PATH", help="A file, in place of standard output.")
    ] = None,
) -> None:
    """Write games and results as JSON, CSV or GGF."""
    if table and to is not ExportFormat.CSV:
        raise InputError("--table goes with --to csv.")
    if out and out.name == DATABASE:
        raise InputError(f"Writing to {out} would destroy results. Choose another --out.")
    with opened(results) as contest:
        if not contest.format.finished:
            tell("This tournament has not finished, so places and points are still missing.")
        if to is ExportFormat.CSV:
            text = table_csv(contest, table or ExportTable.STANDINGS)
            # Excel reads accents rightly only from a file that starts with this mark.
            pieces = iter(["" if text.isascii() or not out else "\ufeff", text])
        elif to is ExportFormat.GGF:
            pieces = games_ggf(contest)
        else:
            pieces = everything_json(contest)
        if out:
            with out.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
        else:
            sys.stdout.writelines(pieces)
