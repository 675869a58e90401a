"""The ranking of alike pairs, as a table."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.submissions.similarity.ranking import Findings
from referee.views import similarity


def _table(findings: Findings, is_stacked: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    titles = similarity.figure_titles(findings)
    table.add_column("", justify="right", no_wrap=True)
    for title in ("Entries",) if is_stacked else ("Entry", "Is like"):
        table.add_column(title, overflow="ellipsis")
    for title in titles:
        table.add_column(title, justify="right", no_wrap=True)
    for rank, pair in enumerate(findings.pairs, 1):
        ids = [entry.id for entry in pair.entries]
        names = (Text(cell, no_wrap=True) for cell in (["\n".join(ids)] if is_stacked else ids))
        table.add_row(str(rank), *names, *similarity.pair_figures(pair)[: len(titles)])
    return table


def print_ranking(findings: Findings, console: Console) -> None:
    """Two ids that do not fit side by side get a line each."""
    table = _table(findings, is_stacked=False)
    roomy = console.options.update_width(console.width + 1)
    if console.measure(table, options=roomy).maximum > console.width:
        table = _table(findings, is_stacked=True)
    console.print(similarity.findings_summary(findings), end="\n\n")
    console.print(table if findings.pairs else "No two have anything unusual in common.")
    console.print()
    for note in similarity.entry_notes(findings):
        console.print(note, style="dim", soft_wrap=True)
    console.print(("\n" if findings.notes else "") + similarity.ADVICE)
