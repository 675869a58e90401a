from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli.options import ResultsFolder
from referee.views.export import ExportFormat, ExportTable, export_results


def export(
    results: ResultsFolder,
    to: Annotated[ExportFormat, Option(case_sensitive=False, help="The kind of file.")],
    table: Annotated[
        ExportTable | None, Option(help="For csv: what to list. Standings by default.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="PATH", help="A file, in place of standard output. For html: a folder."),
    ] = None,
    hide_authors: Annotated[
        bool, Option("--hide-authors", help="For html: leave out who wrote each entry.")
    ] = False,
) -> None:
    """Write games and results as JSON, CSV, GGF or PGN, or as a site for the class."""
    export_results(results, to, table, out, hide_authors)
