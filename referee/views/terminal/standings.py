"""The standings as a table, with as many columns as the terminal has room for."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, SegmentLines

from referee.formats import League, LeagueKnockout
from referee.text import halves
from referee.tournament import Contest, Standing
from referee.views import ratings as rated
from referee.views import wording
from referee.views.account.places import why_void
from referee.views.clipping import clip, clip_name
from referee.views.terminal.live.chart import part_in_play
from referee.views.terminal.styled_lines import pad
from referee.views.terminal.styles import BOLD, FAINT, MEDALS

_NAME_WIDTHS = (12, 40)
_LESS_NEEDED = ("W-D-L", "Authors", "Top 3", "Rating", None)
_GAP = "  "
_SHORT_TITLES = {"Sonneborn-Berger": "S-B"}
_ROOM_FOR_LONG_TITLES = 100


class _Column(NamedTuple):
    title: str
    cells: list[str]
    is_text: bool = False

    @property
    def width(self) -> int:
        return max(map(cell_len, [self.title, *self.cells]))

    def padded(self) -> list[str]:
        width, cells = self.width, [self.title, *self.cells]
        return [pad(cell, width) if self.is_text else cell.rjust(width) for cell in cells]


def print_standings_table(
    contest: Contest, rows: list[Standing], console: Console, rate: bool
) -> None:
    """By hand, since rich's own table takes a millisecond a row."""
    # A file or a pipe has no width to fit.
    width, columns = console.width if console.is_terminal else 999, _columns(contest, rows, rate)
    if width < _ROOM_FOR_LONG_TITLES:
        columns = [c._replace(title=_SHORT_TITLES.get(c.title, c.title)) for c in columns]
    columns = _fitted(columns, width)
    header, *lines = map(_GAP.join, zip(*(column.padded() for column in columns), strict=True))
    drawn = [[Segment(header.rstrip(), BOLD)], [Segment("─" * cell_len(header))]]
    for row, line in zip(rows, lines, strict=True):
        is_faint = row.placing.is_void or row.entry.id in contest.disqualified
        style = FAINT if is_faint else MEDALS.get(row.placing.place or 0)
        drawn.append([Segment(line.rstrip(), style)])
    console.print(SegmentLines(drawn, new_lines=True), crop=False)
    _print_legend(contest, rows, {column.title for column in columns}, console)


def _fitted(columns: list[_Column], width: int) -> list[_Column]:
    """Names are cut short first, and then columns go."""
    least, most = _NAME_WIDTHS
    place, entries, authors, *others = columns
    others = [column for column in others if any(column.cells)]
    names = [entries, *([authors] if any(authors.cells) else [])]
    for title in _LESS_NEEDED:
        room = (
            width - place.width - sum(c.width + len(_GAP) for c in others) - len(_GAP * len(names))
        )
        if room >= sum(min(column.width, least) for column in names) or not title:
            break
        names, others = ([c for c in kept if c.title != title] for kept in (names, others))
    own = max(least, room // len(names), room - sum(column.width for column in names[1:]))
    own = min(own, most, entries.width)
    rest = min(max(room - own, least), most)
    return [
        place,
        entries._replace(cells=[clip_name(name, own) for name in entries.cells]),
        *(c._replace(cells=[clip(cell, rest) for cell in c.cells]) for c in names[1:]),
        *others,
    ]


def _columns(contest: Contest, rows: list[Standing], rate: bool) -> list[_Column]:
    ids, part = [row.entry.id for row in rows], part_in_play(contest)
    league = [row.placing.league for row in rows]
    # In a league, the figures say it all. After it, those in the knockout have more to tell.
    statuses = [
        (row.placing.status if row.placing.is_void or not row.placing.rank else "") for row in rows
    ]
    columns = [
        _Column("#", [wording.place(row.placing) for row in rows]),
        _Column("Entry", list(map(contest.name, ids)), True),
        _Column("Authors", [", ".join(contest.authors(entry)) for entry in ids], True),
        _Column("W-D-L", [wording.record(row.tally) for row in rows]),
        _Column("Points", [halves(figures.points) if figures else "" for figures in league]),
    ]
    if isinstance(part, League):
        cells = [wording.quarters(figures.tie_break) if figures else "" for figures in league]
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
    whole, notes = contest.format, list[str]()
    notes += dict.fromkeys(why_void(row.placing) for row in rows if row.placing.is_void)
    if isinstance(whole, LeagueKnockout) and not whole.league.finished:
        notes.append(f"The best {whole.top} go on to the knockout.")
    if "W-D-L" in titles:
        notes.append("W-D-L is games won, drawn and lost.")
    notes += [
        f"{short} is {long}, the tie-break."
        for long, short in _SHORT_TITLES.items()
        if short in titles
    ]
    notes += ([rated.LEGEND] if "Rating" in titles else []) + (
        [rated.CHANCE_LEGEND] if "Top 3" in titles else []
    )
    for note in notes:
        console.print(note, style=FAINT)
    doubts = [rated.too_few_games(contest, rows)]
    doubts += rated.doubts(contest, rows) if "Rating" in titles else ()
    if doubts := list(filter(None, doubts)):
        console.print("", *doubts, sep="\n", soft_wrap=not console.is_terminal)
