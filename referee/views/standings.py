"""The standings as a table, with as many columns as the terminal has room for."""

from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.formats.league import League
from referee.formats.league_knockout import LeagueKnockout
from referee.text import halves
from referee.tournament.contest import Contest, Standing
from referee.views import ratings as rated
from referee.views import wording
from referee.views.lines import FAINT, MEDALS, clip, clip_name
from referee.views.live.chart import part_in_play

_NAME_WIDTHS = (12, 40)
_LESS_NEEDED = ("W-D-L", "Authors", "Top 3", "Rating")


class _Column(NamedTuple):
    title: str
    cells: list[str]
    is_text: bool = False

    @property
    def width(self) -> int:
        return max(map(cell_len, [self.title, *self.cells]))


def print_table(contest: Contest, rows: list[Standing], console: Console, rate: bool) -> None:
    columns = [c for c in _columns(contest, rows, rate) if any(c.cells)]
    for title in (*_LESS_NEEDED, None):
        names = [column for column in columns if column.title in ("Entry", "Authors")]
        room = console.width - sum(2 + (c.width if c not in names else 0) for c in columns) + 2
        needed = sum(min(column.width, _NAME_WIDTHS[0]) for column in names)
        if room >= needed or not console.is_terminal:
            break
        columns = [column for column in columns if column.title != title]
    if not console.is_terminal:  # a file or a pipe has no width to fit
        room = _NAME_WIDTHS[1] * len(names)
    width = max(room // len(names), room - sum(column.width for column in names[1:]))
    width = min(max(width, _NAME_WIDTHS[0]), _NAME_WIDTHS[1], names[0].width)
    rest = min(max(room - width, _NAME_WIDTHS[0]), _NAME_WIDTHS[1])
    names[0].cells[:] = [clip_name(name, width) for name in names[0].cells]
    for authors in names[1:]:
        authors.cells[:] = [clip(cell, rest) for cell in authors.cells]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    table.width = sum(2 + column.width for column in columns) - 2
    for column in columns:
        table.add_column(column.title, justify="left" if column.is_text else "right", no_wrap=True)
    for row, *cells in zip(rows, *(column.cells for column in columns), strict=True):
        is_faint = row.placing.is_void or row.entry.id in contest.disqualified
        style = FAINT if is_faint else MEDALS.get(row.placing.place or 0)
        table.add_row(*map(Text, cells), style=style)
    console.print(table, crop=False)
    _print_legend(contest, rows, {column.title for column in columns}, console)


def _columns(contest: Contest, rows: list[Standing], rate: bool) -> list[_Column]:
    ids, part = [row.entry.id for row in rows], part_in_play(contest)
    league = [row.placing.league for row in rows]
    # In a league, the figures say it all. After it, those in the knockout have more to tell.
    statuses = [row.placing.status * (row.placing.is_void or not row.placing.rank) for row in rows]
    columns = [
        _Column("#", [wording.place(row.placing) for row in rows]),
        _Column("Entry", list(map(contest.name, ids)), True),
        _Column("Authors", [", ".join(contest.authors(entry)) for entry in ids], True),
        _Column("W-D-L", [wording.record(row.tally) for row in rows]),
        _Column("League", [halves(figures.points) if figures else "" for figures in league]),
    ]
    if isinstance(part, League):
        cells = [halves(figures.tie_break) if figures else "" for figures in league]
        columns.append(_Column(wording.tie_break(contest), cells))
    if rate:
        ratings = contest.ratings()
        columns.append(_Column("Rating", [rated.rating(ratings, entry) for entry in ids]))
        columns.append(_Column("Top 3", [rated.top_three(ratings, entry) for entry in ids]))
    prizes = [f"{round(row.prize, 2):g}" if row.prize else "" for row in rows]
    return [*columns, _Column("Result", statuses, True), _Column("Prize", prizes)]


def _print_legend(
    contest: Contest, rows: list[Standing], titles: set[str], console: Console
) -> None:
    whole, notes = contest.format, []
    if any(row.placing.is_void for row in rows):
        scope = "" if contest.settings.league_format else " of a match"
        notes.append(f"Void: it lost every game{scope} by its own fault, without a legal move.")
    if isinstance(whole, LeagueKnockout) and not whole.league.finished:
        notes.append(f"The best {whole.top} go on to the knockout.")
    notes += [rated.LEGEND] * ("Rating" in titles) + [rated.CHANCE_LEGEND] * ("Top 3" in titles)
    for note in notes:
        console.print(note, style=FAINT)
    if "Rating" in titles and (doubts := list(rated.doubts(contest, rows))):
        console.print("", *doubts, sep="\n", soft_wrap=not console.is_terminal)
