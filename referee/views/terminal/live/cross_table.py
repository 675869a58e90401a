"""A round robin as a square: each row's points against each column. The leaders come first."""

from collections.abc import Collection

from rich.cells import cell_len
from rich.segment import Segment

from referee.formats import Match, RoundRobin
from referee.text import halves
from referee.tournament import Contest
from referee.views.clipping import clip_name
from referee.views.terminal.live.pager import Room
from referee.views.terminal.styled_lines import Line, heading, pad
from referee.views.terminal.styles import BAD, FAINT, GOOD, PLAIN, PLAYING

_NAME_WIDTHS = (8, 24)


def cross_table(contest: Contest, league: RoundRobin, room: Room) -> list[Line]:
    playing, width, height, pager = room
    order = [placing.entry for placing in league.placings()]
    tall, digits = min(max(height - 2, 1), len(order)), len(str(len(order)))
    cell = max(digits, len(str(2 * contest.settings.pairs - 1)) + 1) + 1
    longest = max((cell_len(contest.name(entry)) for entry in order), default=0)
    spare = width - digits - 1 - cell * tall
    name_width = min(longest, max(_NAME_WIDTHS[0], min(spare, _NAME_WIDTHS[1])))
    wide = max((width - digits - 1 - name_width) // cell, 1)
    across, down = -(-len(order) // wide), -(-len(order) // max(tall, 1))
    band, part = divmod(pager.page(across * down), max(across, 1))
    top, left = band * tall, part * wide
    columns = order[left : left + wide]
    numbers = "".join(f"{left + 1 + n:>{cell}}" for n in range(len(columns)))
    lines = [
        heading("Cross-table", width, pager.label or "each row's points"),
        [Segment(" " * (digits + 1 + name_width) + numbers, FAINT)],
    ]
    for number, entry in enumerate(order[top : top + tall], top + 1):
        name = pad(clip_name(contest.name(entry), name_width), name_width)
        cells = (_cell(league.between(entry, other), entry, playing, cell) for other in columns)
        lines.append([Segment(f"{number:>{digits}} ", FAINT), Segment(name), *cells])
    return lines


def _cell(match: Match | None, entry: str, playing: Collection[str], width: int) -> Segment:
    if match is None:
        return Segment("╲".rjust(width), FAINT)
    points = halves(match.points_of(entry))
    if match.decided_by:
        style = GOOD if match.winner == entry else BAD if match.winner else PLAIN
        return Segment(points.rjust(width), style)
    if match.id in playing:
        return Segment("●".rjust(width), PLAYING)
    return Segment((points if match.results else "·").rjust(width), FAINT)
